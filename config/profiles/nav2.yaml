# Any robot that runs Nav2. In your own file, write `extends: nav2` and only what differs.
extends: skills

robot:
  simulated: false
  velocity_topic: cmd_vel
  velocity_stamped: false  # true where the base takes TwistStamped
  odom_topic: odom
  scan_topic: scan
  battery_topic: battery_state
  sideways: false
  length_m: 0.4
  width_m: 0.35
  max_speed_mps: 0.25

parameters:
  mapping: {}  # name: [x, y, yaw] on the map; `user` is where "come here" goes

skills:
  navigate_to:
    binding:
      kind: action
      name: navigate_to_pose
      type: nav2_msgs/action/NavigateToPose
      fields: {location: pose, x: pose.pose.position.x, y: pose.pose.position.y}
      constants: {pose.header.frame_id: map}
  grasp_object: null
  place_object: null
  transport: null
  move_arm: null
  go_home: null
  look_for: null
  look_around: null
  find_person: null
  follow: null
  circle: null
  reset: null
  find_object: null
