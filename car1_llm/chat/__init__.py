"""The chat node: the ROS shell round the conversation and the executive."""
