string name
string kind
string color
string surface  # the place that it rests on; empty on the floor
string room
geometry_msgs/Point position
float64 seen_s  # when it was last seen; negative if only declared
bool missing    # its whereabouts are not known
bool searched   # and it was looked for everywhere
float64 volume_m3  # of the box round it
