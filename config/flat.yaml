# The simulated flat. Metres and radians; the robot starts at (0, 0) facing +x.
# Walls run round every room, except at doors.
rooms:
  living_room: {x: [-3, 4], y: [-3.3, 2.2]}
  kitchen: {x: [4, 7], y: [-3.3, -0.3], paint: "#cfd8c4"}
  entrance: {x: [4, 7], y: [-0.3, 2.2], paint: "#cdbfa6"}
  bedroom: {x: [-3, 0.8], y: [2.2, 5], paint: "#dcc3b0"}
  study: {x: [0.8, 4.4], y: [2.2, 5], paint: "#c9a97e"}
  bathroom: {x: [4.4, 7], y: [2.2, 5], paint: "#b9d6d9"}

doors:
  - {at: [4, -1.5]}
  - {at: [4, 1.0]}
  - {at: [-0.2, 2.2]}
  - {at: [2.2, 2.2]}
  - {at: [5.6, 2.2], sill: 0.012}

# Solid blocks that stand on the floor. size is [x, y, height].
furniture:
  counter: {at: [6.7, -1.8], size: [0.5, 1.4, 0.4], surface_of: kitchen, paint: "#8fa88a"}
  fridge: {at: [6.7, -2.95], size: [0.5, 0.6, 0.85], paint: "#c3d5dd"}
  table: {at: [1.2, -1.9], size: [1.0, 0.5, 0.35], surface_of: table}
  sofa: {at: [-1.8, -2.75], size: [1.5, 0.6, 0.35], surface_of: sofa, paint: "#7fa6a3"}
  sofa_back: {at: [-1.8, -3.15], size: [1.8, 0.2, 0.7], paint: "#668f8c"}
  sofa_left_arm: {at: [-2.625, -2.75], size: [0.15, 0.6, 0.48], paint: "#668f8c"}
  sofa_right_arm: {at: [-0.975, -2.75], size: [0.15, 0.6, 0.48], paint: "#668f8c"}
  desk: {at: [3.0, 4.7], size: [1.2, 0.5, 0.4], surface_of: desk}
  bookcase: {at: [4.2, 3.0], size: [0.3, 1.2, 0.85], paint: "#8a6a4c"}
  nightstand: {at: [-1.2, 4.75], size: [0.6, 0.4, 0.35], surface_of: nightstand}
  bed: {at: [-2.35, 3.7], size: [1.2, 1.5, 0.4], paint: "#a99bc4"}
  pillows: {at: [-2.35, 4.65], size: [1.2, 0.4, 0.46], paint: "#efe3cf"}
  headboard: {at: [-2.35, 4.9], size: [1.2, 0.1, 0.75], paint: "#8a6a4c"}
  bath: {at: [6.15, 4.65], size: [1.6, 0.6, 0.45], paint: "#d5e9f0"}
  tray: {at: [-2.3, 0.6], size: [0.4, 0.7, 0.35], surface_of: user, paint: "#c9976b"}
  dock: {at: [3.3, -3.15], size: [0.4, 0.2, 0.35], paint: "#56707f"}

# People who stand still: [x, y, yaw]. This one is the user, behind the tray.
people:
  - [-2.72, 0.6, 0]

# The robot knows their names and usual rooms. They are there only with --scenario family.
family:
  grandpa: {room: bedroom, pose: [0.45, 4.45, -2.1], names: [grandpa, 爷爷, grandfather, granddad, grandad]}
  grandma: {room: study, pose: [1.25, 4.4, -0.9], names: [grandma, 奶奶, grandmother, granny]}
  visitor: {room: entrance, pose: [6.65, 0.05, 2.2], names: [the visitor, 客人, 访客, guest]}

# pose is where the robot stands: [x, y, yaw].
places:
  kitchen: {pose: [5.9, -1.8, 0], names: [厨房, 灶间, 后厨, 灶房, 伙房]}
  living_room: {pose: [1.8, 0.6, 0], names: [客厅, 起居室, 大厅, lounge, sitting room, 厅里, front room, family room]}
  bedroom: {pose: [-0.2, 3.2, 1.571], names: [卧室, 卧房, 睡房, 主卧, 寝室, master bedroom]}
  study: {pose: [2.2, 3.2, 1.571], names: [书房, office, 工作间, 办公室, home office]}
  bathroom: {pose: [5.7, 3.6, 1.571], names: [卫生间, 洗手间, 厕所, 浴室, toilet, restroom, washroom, 洗澡间, 盥洗室, 卫浴间, loo, lavatory, wc]}
  entrance: {pose: [6.0, 1.0, 0], names: [门口, 大门, 大门口, 玄关, 入口, front door, door, doorway, entryway, 入户门, 前门, 正门, 门厅, 进门处, 门边, 门前, main door, main entrance, front entrance, foyer, entry]}
  table: {pose: [1.2, -1.1, -1.571], room: living_room, names: [桌子, 桌, 餐桌, 茶几, coffee table, 饭桌, 桌面, 桌儿, dining table, dinner table]}
  sofa: {pose: [-1.8, -1.9, -1.571], room: living_room, names: [沙发, couch, settee]}
  desk: {pose: [3.0, 3.9, 1.571], room: study, names: [书桌, 写字台, 办公桌, 电脑桌, 写字桌, 工作台, writing desk, work desk]}
  nightstand: {pose: [-1.1, 4.0, 1.571], room: bedroom, names: [床头柜, 床头, bedside table, 床头桌, 床边柜, night table, bedside cabinet, bedside]}
  charger: {pose: [3.3, -2.5, -1.571], room: living_room, names: [充电桩, 充电座, 充电站, charging station, dock, 充电器, 充电底座, 充电点, 充电位, 充电处, charging dock, docking station, charging base, charging point, charging pad]}
  start: {pose: [0, 0, 0], room: living_room, names: [起点, 原点, 出发点, starting point, 起始点, 初始点, 起始处, 出发地, start point, origin]}
  user: {pose: [-1.55, 0.6, 3.142], room: living_room}

# paint is the exact shade, by which the camera tells one red thing from another.
objects:
  red_box: {kind: box, color: red, paint: "#e01818", shape: box, size: [0.07, 0.05, 0.06], at: [6.56, -1.8]}
  cup: {kind: cup, color: white, shape: cylinder, size: [0.06, 0.06, 0.09], at: [6.56, -1.5]}
  apple: {kind: apple, color: red, paint: "#b81450", shape: sphere, size: [0.065, 0.065, 0.065], at: [6.56, -2.1]}
  green_cube: {kind: cube, color: green, paint: "#1fb83a", shape: box, size: [0.05, 0.05, 0.05], at: [1.2, -1.76]}
  water: {kind: water, color: blue, paint: "#22b4f0", shape: cylinder, size: [0.055, 0.055, 0.16], mass_kg: 0.35, at: [0.9, -1.76]}
  remote: {kind: remote, color: black, paint: "#1c1c1c", shape: box, size: [0.14, 0.045, 0.025], at: [1.5, -1.78]}
  blue_box: {kind: box, color: blue, paint: "#2244dd", shape: box, size: [0.07, 0.05, 0.06], at: [3.0, 4.56]}
  medicine: {kind: medicine, color: orange, paint: "#ff8c10", shape: cylinder, size: [0.045, 0.045, 0.07], at: [-1.15, 4.66]}
  red_ball: {kind: ball, color: red, paint: "#ff4a1c", shape: sphere, size: [0.07, 0.07, 0.07], mass_kg: 0.05, at: [3.3, -0.3]}
