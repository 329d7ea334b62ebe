extends: nav2
skills:
  pan_camera:
    description: Pan the camera.
    slots:
      angle_deg: {type: number, unit: deg, required: true, min: -90, max: 90}
    binding: {kind: topic, name: /pan, type: std_msgs/msg/Float32, fields: {angle_deg: data}}
