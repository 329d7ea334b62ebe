# The simulated flat. Metres and radians; the robot starts at (0, 0) facing +x.
# Walls run round every room, except at doors.
rooms:
  living_room: {x: [-3, 4], y: [-3.3, 2.2]}
  kitchen: {x: [4, 7], y: [-3.3, -0.3]}
  entrance: {x: [4, 7], y: [-0.3, 2.2]}
  bedroom: {x: [-3, 0.8], y: [2.2, 5]}
  study: {x: [0.8, 4.4], y: [2.2, 5]}
  bathroom: {x: [4.4, 7], y: [2.2, 5]}

doors:
  - {at: [4, -1.5]}
  - {at: [4, 1.0]}
  - {at: [-0.2, 2.2]}
  - {at: [2.2, 2.2]}
  - {at: [5.6, 2.2]}

furniture:
  counter: {at: [6.7, -1.8], size: [0.5, 1.4, 0.4], surface_of: kitchen}
  table: {at: [1.2, -1.9], size: [1.0, 0.5, 0.35], surface_of: table}
  sofa: {at: [-1.8, -2.85], size: [1.8, 0.8, 0.35], surface_of: sofa}
  desk: {at: [3.0, 4.7], size: [1.2, 0.5, 0.4], surface_of: desk}
  nightstand: {at: [-1.2, 4.75], size: [0.6, 0.4, 0.35], surface_of: nightstand}
  bed: {at: [-2.35, 3.95], size: [1.2, 2.0, 0.4]}
  tray: {at: [-2.3, 0.6], size: [0.4, 0.7, 0.35], surface_of: user}
  dock: {at: [3.3, -3.15], size: [0.4, 0.2, 0.35]}

# pose is where the robot stands: [x, y, yaw].
places:
  kitchen: {pose: [5.9, -1.8, 0], names: [厨房, 灶间]}
  living_room: {pose: [1.8, 0.6, 0], names: [客厅, 起居室, 大厅, lounge, sitting room]}
  bedroom: {pose: [-0.2, 3.2, 1.571], names: [卧室, 卧房, 睡房]}
  study: {pose: [2.2, 3.2, 1.571], names: [书房, office]}
  bathroom: {pose: [5.7, 3.6, 1.571], names: [卫生间, 洗手间, 厕所, 浴室, toilet, restroom, washroom]}
  entrance: {pose: [6.0, 1.0, 0], names: [门口, 大门, 大门口, 玄关, 入口, front door, door, doorway, entryway]}
  table: {pose: [1.2, -1.1, -1.571], room: living_room, names: [桌子, 桌, 餐桌, 茶几, coffee table]}
  sofa: {pose: [-1.8, -1.9, -1.571], room: living_room, names: [沙发, couch]}
  desk: {pose: [3.0, 3.9, 1.571], room: study, names: [书桌, 写字台, 办公桌]}
  nightstand: {pose: [-1.1, 4.0, 1.571], room: bedroom, names: [床头柜, 床头, bedside table]}
  charger: {pose: [3.3, -2.5, -1.571], room: living_room, names: [充电桩, 充电座, 充电站, charging station, dock]}
  start: {pose: [0, 0, 0], room: living_room, names: [起点, 原点, 出发点, starting point]}
  user: {pose: [-1.55, 0.6, 3.142], room: living_room}

objects:
  red_box: {kind: box, color: red, shape: box, size: [0.07, 0.05, 0.06], at: [6.56, -1.8]}
  cup: {kind: cup, color: white, shape: cylinder, size: [0.06, 0.06, 0.09], at: [6.56, -1.5]}
  apple: {kind: apple, color: red, shape: sphere, size: [0.065, 0.065, 0.065], at: [6.56, -2.1]}
  green_cube: {kind: cube, color: green, shape: box, size: [0.05, 0.05, 0.05], at: [1.2, -1.76]}
  water: {kind: water, color: blue, shape: cylinder, size: [0.055, 0.055, 0.16], mass_kg: 0.35, at: [0.9, -1.76]}
  remote: {kind: remote, color: black, shape: box, size: [0.14, 0.045, 0.025], at: [1.5, -1.78]}
  blue_box: {kind: box, color: blue, shape: box, size: [0.07, 0.05, 0.06], at: [3.0, 4.56]}
  medicine: {kind: medicine, color: orange, shape: cylinder, size: [0.045, 0.045, 0.07], at: [-1.15, 4.66]}
  red_ball: {kind: ball, color: red, shape: sphere, size: [0.07, 0.07, 0.07], mass_kg: 0.05, at: [3.3, -0.3]}
