# Sent while a plan runs. When it falls silent, the gate stops the robot.
bool busy
uint64 epoch  # the newest that the sender knows
