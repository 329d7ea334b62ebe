# What the robot believes about the world, in the map frame.
SceneObject[] objects
string holding  # a name from objects; empty when the gripper is
bool fallen
