# The RK3576 kit. In your own file, write `extends: rk3576` and your places under parameters.mapping.
# The kit does not publish its service types; `car1 doctor --config rk3576` shows what the live graph offers.
# `stop` is the gate's zero velocity on robot.velocity_topic.
extends: nav2

settings:
  llm: http://127.0.0.1:8080/v1
  asr_model: base  # a second pass with small would be slow on these cores
  chinese_voice: zh_CN-huayan-medium  # Kokoro takes 7.6 s for a second of speech on such a core
  # To use the kit's own recogniser and voice on the NPU, name their std_msgs/String topics as asr_topic and reply_topic.

skills:
  grasp_object:
    description: Pick up the object in front of the camera.
    slots:
      object: {type: object, required: true}
      color: {type: color}
      from: {type: place}
    binding: {kind: service, name: visual_grasp/start, type: std_srvs/srv/Trigger, timeout_s: 120}

  go_home:
    description: Stow the arm.
    binding: {kind: service, name: arm_controller/go_home, type: std_srvs/srv/Trigger, timeout_s: 30}

  transport:
    description: Run the kit's fetch-and-deliver task.
    slots:
      object: {type: object, required: true}
      color: {type: color}
      from: {type: place}
      to: {type: place, required: true}
    binding: {kind: service, name: navigation_grasp_transport/start, type: std_srvs/srv/Trigger}
