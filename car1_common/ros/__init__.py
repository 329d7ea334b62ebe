"""The ROS side of what is shared. Only node modules import this."""
