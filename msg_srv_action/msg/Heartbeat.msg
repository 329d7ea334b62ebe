# Sent while a plan runs. When it falls silent, the gate stops the robot and cancels the goal.
bool busy
string action  # name of the running goal's action; empty when there is none
unique_identifier_msgs/UUID goal_id
uint64 epoch  # of the running plan
