会议室: [1.5, 2.0]
Station A: [3.0, -1.0, 1.57]
fridge: {x: 4, y: 1, yaw_deg: 90, names: [冰箱], room: kitchen}
