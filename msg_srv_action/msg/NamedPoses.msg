NamedPose[] places
