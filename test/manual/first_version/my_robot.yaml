extends: rk3576          # or nav2
parameters:
  mapping:
    厨房: [3.2, -1.0, 1.57]  # x, y, yaw on your map
    user: [0.5, 0.0]         # where "come here" goes; asked for if left out
