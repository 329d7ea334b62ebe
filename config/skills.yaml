# What the robot may do. An intent that this file does not allow moves nothing.
robot: {simulated: true, sideways: true}

parameters:
  step_m: 0.25
  north_deg: 90  # the heading on the map that is north; 90 is along +y
  mapping: {}  # named places, beside the flat's

colors:
  red: [红色, 红]
  green: [绿色, 绿]
  blue: [蓝色, 蓝]
  yellow: [黄色, 黄]
  white: [白色, 白]
  black: [黑色, 黑]
  orange: [橙色, 橙, 橘色, 橘黄色]
  purple: [紫色, 紫]
  pink: [粉色, 粉红色, 粉]
  gray: [灰色, 灰, grey]
  brown: [棕色, 棕, 褐色]

# The first name in a language is the one that the robot says.
objects:
  box: {names: [盒子, 盒, 箱子, 纸盒, 盒儿, 纸箱]}
  cube: {names: [方块, 立方体, 积木, 方块儿, 正方体, 积木块, block]}
  cup: {names: [杯子, 水杯, 茶杯, 马克杯, 杯, mug]}
  apple: {names: [苹果], tags: [food]}
  water: {names: [水, 水瓶, 瓶子, 矿泉水, 瓶装水, water, water bottle, bottle, bottled water], tags: [drink]}
  remote: {names: [遥控器, 遥控, 遥控板, remote, remote control, remote controller, controller, clicker]}
  medicine:
    names: [药, 药瓶, 药品, 药片, 药盒, 药物, medicine, medication, meds, pills, pill bottle, medicine bottle]
    tags: [medicine]
  ball: {names: [球, 皮球, 球儿], tags: [toy]}

# docs/adding-a-skill.md explains each key. The phrasings are in config/language/*/skills.yaml.
skills:
  navigate_to:
    description: Go to a named place, or to map coordinates.
    traits: [goes_to, has_an_end]
    slots:
      location: {type: place, required: true}
      x: {type: number, unit: m, required: true, min: -1000, max: 1000}
      y: {type: number, unit: m, required: true, min: -1000, max: 1000}
    one_of: [[location], [x, y]]
    needs: [upright, path, battery]
    binding:
      kind: action
      name: navigate
      type: car1/action/Navigate
      fields: {location: location, x: pose.position.x, y: pose.position.y}
      constants: {any_heading: true}
    examples: {en: [go to the kitchen, "go to (2, 1)"], zh: [去厨房, "走到坐标 (2, 1)"]}

  walk:
    description: Move a distance, or for a time, in a direction.
    traits: [walks, relative]
    variants: [walk_at_velocity]
    slots:
      direction: {type: choice, required: true, choices: [forward, backward, left, right]}
      distance_m: {type: number, unit: m, min: 0.01, max: 20, default: 0.5}
      duration_s: {type: number, unit: s, min: 0.1, max: 10}
      speed_mps: {type: number, unit: m/s, min: 0.05, max: 0.5, over_max: lower}
    one_of: [[distance_m], [duration_s]]
    needs: [upright, battery]
    binding:
      kind: action
      name: walk
      type: car1/action/Walk
      fields: {direction: direction, distance_m: distance_m, duration_s: duration_s, speed_mps: speed_mps}
    examples: {en: [walk forward one metre, back up two steps], zh: [向前走一米, 后退两步]}

  walk_at_velocity:
    description: Move at a velocity for a time. vx is forward, vy is to the left, and wz turns to the left.
    traits: [relative]
    for_small_models: false
    uses: [walk]
    slots:
      vx: {type: number, unit: m/s, min: -0.5, max: 0.5, default: 0}
      vy: {type: number, unit: m/s, min: -0.5, max: 0.5, default: 0}
      wz: {type: number, unit: rad/s, min: -1, max: 1, default: 0}
      duration_s: {type: number, unit: s, required: true, min: 0.1, max: 10}
    needs: [upright, battery]
    binding: {kind: action, name: walk, type: car1/action/Walk, fields: {vx: vx, vy: vy, wz: wz, duration_s: duration_s}}

  turn:
    description: Turn on the spot; a positive angle is to the left.
    traits: [turns, relative, has_an_end]
    slots:
      angle_deg: {type: number, unit: deg, required: true, min: -720, max: 720, default: 90}  # the default needs a side
    needs: [upright]
    binding: {kind: action, name: walk, type: car1/action/Walk, fields: {angle_deg: angle_rad}}
    examples: {en: [turn left, turn right 45 degrees], zh: [左转, 向右转四十五度]}

  walk_circle:
    description: Walk along a circle; a positive angle is to the left.
    traits: [relative, has_an_end]
    for_small_models: false
    uses: [walk]
    slots:
      radius_m: {type: number, unit: m, min: 0.2, max: 5, default: 0.5}
      angle_deg: {type: number, unit: deg, min: -720, max: 720, default: 360}
    needs: [upright, battery]
    binding: {kind: action, name: walk, type: car1/action/Walk, fields: {radius_m: radius_m, angle_deg: angle_rad}}
    examples: {en: [walk in a circle], zh: [走一个圆]}

  face:
    description: Turn toward a place, an object or a compass heading.
    traits: [faces, has_an_end]
    for_small_models: false
    uses: [turn]
    slots:
      location: {type: place, required: true}
      object: {type: object, required: true}
      color: {type: color}
      from: {type: place}
      compass: {type: choice, required: true, choices: [north, northeast, east, southeast, south, southwest, west, northwest]}
    one_of: [[location], [object, color, from], [compass]]
    needs: [upright, object]
    examples: {en: [face the sofa], zh: [面向沙发]}

  approach:
    description: Go to an object, and face it.
    traits: [approaches, has_an_end]
    for_small_models: false
    uses: [navigate_to, face, find_object]
    slots:
      object: {type: object, required: true}
      color: {type: color}
      from: {type: place}
    needs: [upright, object, path, battery]
    examples: {en: [go to the red ball], zh: [走到红球那里]}

  grasp_object:
    description: Pick an object up and hold it.
    traits: [picks_up]
    slots:
      object: {type: object, required: true}
      color: {type: color}
      from: {type: place}
    needs: [upright, empty_gripper, object, path, battery]
    max_height_m: 0.7
    effects: [holding]
    binding: {kind: action, name: grasp, type: car1/action/Grasp, fields: {object: object, color: color, from: location}}
    examples: {en: [pick up the green cube], zh: [抓起绿色方块]}

  place_object:
    description: Set the held object down here, to one side, at a place or beside another object.
    traits: [puts_down]
    slots:
      location: {type: place}
      side: {type: choice, choices: [left, right, front]}
      beside: {type: object}
      beside_color: {type: color}
    one_of: [[location], [side], [beside, beside_color]]
    needs: [upright, holding, path]
    effects: [empty_gripper]
    binding:
      kind: action
      name: place
      type: car1/action/Place
      fields: {location: location, side: side, beside: beside, beside_color: beside_color}
    examples: {en: [put it down, put it on the desk], zh: [放下, 把它放到书桌上]}

  transport:
    description: Fetch an object and deliver it.
    traits: [delivers]
    slots:
      object: {type: object, required: true}
      color: {type: color}
      from: {type: place}
      to: {type: place, required: true}
    steps:
      - {skill: grasp_object, slots: {object: object, color: color, from: from}}
      - {skill: place_object, slots: {location: to}}
    examples: {en: [bring me the red box from the kitchen, take the cup to the study], zh: [去厨房把红色的盒子拿过来, 把药送到客厅]}

  move_arm:
    description: Hold the arm out to one side.
    slots:
      side: {type: choice, required: true, choices: [left, right, front]}
    needs: [upright]
    binding: {kind: action, name: move_arm, type: car1/action/MoveArm, fields: {side: side}}
    examples: {en: [move your arm to the left], zh: [把机械臂放到右边]}

  go_home:
    description: Stow the arm.
    needs: [upright]
    binding: {kind: action, name: move_arm, type: car1/action/MoveArm}
    examples: {en: [stow your arm], zh: [收回机械臂]}

  look_for:
    description: Search for an object.
    traits: [searches]
    slots:
      object: {type: object, required: true}
      color: {type: color}
    needs: [upright, battery]
    binding: {kind: action, name: look_for, type: car1/action/LookFor, fields: {object: object, color: color}}
    examples: {en: [look for the remote], zh: [找一下蓝色的盒子]}

  follow:
    description: Chase an object, for a minute at most.
    slots:
      object: {type: object, required: true}
      color: {type: color}
    needs: [upright, battery]
    binding: {kind: action, name: follow, type: car1/action/Follow, fields: {object: object, color: color}}
    examples: {en: [follow the red ball], zh: [追那个红球]}

  circle:
    description: Go once round a piece of furniture.
    traits: [has_an_end]
    slots:
      location: {type: place, required: true}
    needs: [upright, path, battery]
    binding: {kind: action, name: circle, type: car1/action/Circle, fields: {location: location}}
    examples: {en: [circle the table], zh: [绕桌子转一圈]}

  look_around:
    description: Look all round, and remember what is there.
    traits: [looks_around]
    for_small_models: false
    needs: [upright]
    binding: {kind: action, name: look_around, type: car1/action/LookAround}
    examples: {en: [look around], zh: [环顾四周]}

  find_person:
    description: Go to whoever is in a room, and face them.
    traits: [finds_person, has_an_end]
    for_small_models: false
    slots:
      location: {type: place, required: true}
    needs: [upright, path, battery]
    binding: {kind: action, name: find_person, type: car1/action/FindPerson, fields: {location: location}}
    examples: {en: [find someone in the study], zh: [去书房找人]}

  follow_person:
    description: Follow the person who walks off, for five minutes at most.
    for_small_models: false
    uses: [walk]
    needs: [upright, battery]
    binding: {kind: action, name: follow_person, type: car1/action/FollowPerson}
    examples: {en: [follow me], zh: [跟着我]}

  take_picture:
    description: Save what the camera sees.
    traits: [takes_picture]
    alongside: true
    for_small_models: false
    examples: {en: [take a picture], zh: [拍张照]}

  ask:
    description: Ask a question aloud, and wait for the answer.
    traits: [asks]
    for_small_models: false
    slots:
      text: {type: text, required: true}
      duration_s: {type: number, unit: s, min: 1, max: 120, default: 30}
    examples: {en: [ask the visitor what their name is], zh: [问客人叫什么名字]}

  keep_out:
    description: Keep out of a place until told otherwise, or from `begins` to `ends` (HH:MM) each day; or lift that.
    traits: [keeps_out]
    for_small_models: false
    slots:
      location: {type: place, required: true}
      begins: {type: text}
      ends: {type: text}
      rule: {type: choice, choices: [keep, lift], default: keep}
    examples: {en: [stay out of the bedroom], zh: [以后别去卧室]}

  call_for_help:
    description: Raise the alarm. Give it a binding, to call someone.
    traits: [calls_for_help, ends_on_answer]
    for_small_models: false
    examples: {en: [call for help], zh: [救命]}

  wait:
    description: Stand still for a time.
    traits: [waits]
    slots:
      duration_s: {type: number, unit: s, required: true, min: 0, max: 600}
    examples: {en: [wait three seconds], zh: [等三秒]}

  set_speed:
    description: Change the speed of the running task.
    traits: [sets_speed]
    for_small_models: false
    uses: [walk]
    slots:
      change: {type: choice, choices: [slower, faster, usual]}
      speed_mps: {type: number, unit: m/s, min: 0.1, max: 0.5, over_max: lower}
    examples: {en: [slow down], zh: [慢一点]}

  stop:
    description: Stop at once and cancel everything.
    examples: {en: [stop], zh: [停]}

  resume:
    description: Take the stopped plan up again.
    examples: {en: [carry on], zh: [继续]}

  reset:
    description: Stand up after a fall.
    traits: [ends_on_answer]
    effects: [upright]
    binding: {kind: service, name: reset, type: std_srvs/srv/Trigger}
    examples: {en: [stand up], zh: [站起来]}

  get_pose:
    description: Say where the robot is.
    read_only: true
    examples: {en: [where are you], zh: [你在哪儿]}

  get_battery_status:
    description: Say how full the battery is.
    read_only: true
    examples: {en: [how much battery is left], zh: [还有多少电]}

  get_current_time:
    description: Say the date and time.
    read_only: true
    examples: {en: [what time is it], zh: [现在几点了]}

  get_system_info:
    description: Describe the robot's computer.
    read_only: true
    examples: {en: [show system info], zh: [查看系统信息]}

  calculator:
    description: Work out an arithmetic expression.
    read_only: true
    slots:
      expression: {type: text, required: true}
    examples: {en: [what is 12 times 34], zh: ["计算 123 * 456"]}

  find_object:
    description: Say where an object was last seen.
    read_only: true
    slots:
      object: {type: object, required: true}
      color: {type: color}
    examples: {en: [where is the cup], zh: [杯子在哪儿]}

  report:
    description: Say what has been seen, answered or done.
    read_only: true
    traits: [reports]
    for_small_models: false
    slots:
      about:
        type: choice
        required: true
        choices: [objects, in_view, count, biggest, smallest, people, distance, answers, tally, last_task, last_stop, last_words]
      object: {type: object}
      color: {type: color}
      location: {type: place}
    examples: {en: [what is on the table], zh: [桌上有什么]}

  say:
    description: Say some words aloud.
    read_only: true
    traits: [says]
    for_small_models: false
    slots:
      text: {type: text, required: true}
    examples: {en: [say good morning], zh: [说一声早上好]}
