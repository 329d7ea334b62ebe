string kind
string color
geometry_msgs/Point position  # of its centre
float64 yaw                   # of its longer horizontal side
geometry_msgs/Vector3 size    # full extents in m; x is the longer horizontal side
