"""What `car1 doctor` checks. Each check yields findings; none moves the robot or downloads anything."""
