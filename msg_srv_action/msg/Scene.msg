# What the robot believes about the world, in the map frame.
SceneObject[] objects
SceneObject[] people  # whom the lidar has seen in the last minute; only their position, room and seen_s are set
string holding  # a name from objects; empty when the gripper is; * for something that it cannot name
bool fallen
