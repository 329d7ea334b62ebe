"""What two or more of car1's packages need: configuration, geometry and running a node."""
