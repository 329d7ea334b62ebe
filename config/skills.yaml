# What the robot may do. An intent that this file does not allow moves nothing.
robot: {simulated: true, sideways: true}

parameters:
  step_m: 0.25
  mapping: {}  # named places, beside the flat's

colors:
  red: [红, 红色]
  green: [绿, 绿色]
  blue: [蓝, 蓝色]

objects:
  box: {names: [盒子]}
  cube: {names: [方块]}
  cup: {names: [杯子]}
  apple: {names: [苹果], tags: [food]}
  water: {names: [水], tags: [drink]}
  remote: {names: [遥控器]}
  medicine: {names: [药]}
  ball: {names: [球]}

skills:
  navigate_to:
    description: Go to a named place, or to map coordinates.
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

  walk:
    description: Move a distance, or for a time, in a direction.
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

  turn:
    description: Turn on the spot; a positive angle is to the left.
    slots:
      angle_deg: {type: number, unit: deg, required: true, min: -720, max: 720}
    needs: [upright]
    binding: {kind: action, name: walk, type: car1/action/Walk, fields: {angle_deg: angle_rad}}

  grasp_object:
    description: Pick an object up and hold it.
    slots:
      object: {type: object, required: true}
      color: {type: color}
      from: {type: place}
    needs: [upright, empty_gripper, object, path, battery]
    effects: [holding]
    binding: {kind: action, name: grasp, type: car1/action/Grasp, fields: {object: object, color: color, from: location}}

  place_object:
    description: Set the held object down, here, to one side or at a place.
    slots:
      location: {type: place}
      side: {type: choice, choices: [left, right, front]}
    one_of: [[location], [side]]
    needs: [upright, holding, path]
    effects: [empty_gripper]
    binding: {kind: action, name: place, type: car1/action/Place, fields: {location: location, side: side}}

  transport:
    description: Fetch an object and deliver it.
    slots:
      object: {type: object, required: true}
      color: {type: color}
      from: {type: place}
      to: {type: place, required: true}
    steps:
      - {skill: grasp_object, slots: {object: object, color: color, from: from}}
      - {skill: place_object, slots: {location: to}}

  move_arm:
    description: Hold the arm out to one side.
    slots:
      side: {type: choice, required: true, choices: [left, right, front]}
    needs: [upright]
    binding: {kind: action, name: move_arm, type: car1/action/MoveArm, fields: {side: side}}

  go_home:
    description: Stow the arm.
    needs: [upright]
    binding: {kind: action, name: move_arm, type: car1/action/MoveArm}

  look_for:
    description: Search for an object.
    slots:
      object: {type: object, required: true}
      color: {type: color}
    needs: [upright, battery]
    binding: {kind: action, name: look_for, type: car1/action/LookFor, fields: {object: object, color: color}}

  follow:
    description: Chase an object, for a minute at most.
    slots:
      object: {type: object, required: true}
      color: {type: color}
    needs: [upright, battery]
    binding: {kind: action, name: follow, type: car1/action/Follow, fields: {object: object, color: color}}

  circle:
    description: Go once round a piece of furniture.
    slots:
      location: {type: place, required: true}
    needs: [upright, path, battery]
    binding: {kind: action, name: circle, type: car1/action/Circle, fields: {location: location}}

  wait:
    description: Stand still for a time.
    slots:
      duration_s: {type: number, unit: s, required: true, min: 0, max: 600}

  stop:
    description: Stop at once and cancel everything.

  resume:
    description: Take the stopped plan up again.

  reset:
    description: Stand up after a fall.
    effects: [upright]
    binding: {kind: service, name: reset, type: std_srvs/srv/Trigger}

  get_pose:
    description: Say where the robot is.
    read_only: true

  get_battery_status:
    description: Say how full the battery is.
    read_only: true

  get_current_time:
    description: Say the date and time.
    read_only: true

  get_system_info:
    description: Describe the robot's computer.
    read_only: true

  calculator:
    description: Work out an arithmetic expression.
    read_only: true
    slots:
      expression: {type: text, required: true}

  find_object:
    description: Say where an object was last seen.
    read_only: true
    slots:
      object: {type: object, required: true}
      color: {type: color}
