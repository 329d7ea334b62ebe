# A robot with a lamp and a thermometer. On the simulator, lamp_and_sensor.py stands in for both.
extends: skills  # for a real robot: nav2

skills:
  lamp:
    description: Switch the lamp.
    slots:
      state: {type: choice, choices: ["on", "off"], required: true}
    say:
      en: ["(turn | switch) (the lamp {state} | {state} the lamp)"]
      zh: ["{state}灯", "把灯{state}"]
    binding: {kind: topic, name: /lamp, type: std_msgs/msg/Bool, fields: {state: data}}

  temperature:
    description: Say how warm it is.
    read_only: true
    say:
      en: ["how warm is it", "(what is | what's) the temperature"]
      zh: ["现在多少度"]
    binding: {kind: topic, name: /temperature, type: sensor_msgs/msg/Temperature}
    answer: {en: "It is {value:.1f} degrees.", zh: "现在{value:.1f}度。"}
