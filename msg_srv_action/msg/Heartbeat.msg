# Sent while a plan runs. When it falls silent, the gate stops the robot.
bool busy
uint64 epoch  # the newest that the sender knows
float64 speed_limit_mps  # of the running plan; 0 means none
