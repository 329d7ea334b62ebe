"""The chat node: the ROS side of the utterance handler and the executive."""
