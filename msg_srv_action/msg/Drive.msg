# A velocity that a skill asks of the gate, in the body frame.
uint64 epoch  # the gate passes only its current epoch
float64 vx    # m/s
float64 vy    # m/s
float64 wz    # rad/s
