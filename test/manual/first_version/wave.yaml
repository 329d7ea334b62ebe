extends: skills

objects:
  banana: {names: [香蕉], tags: [food], owners: {Ann: yellow}}

skills:
  wave:
    description: Wave a hand.
    slots:
      hand: {type: choice, choices: [left, right], default: right}
      duration_s: {type: number, unit: s, min: 1, max: 9}
    say:
      en: ["wave [your {hand} hand] [for {duration_s}]"]
      zh: ["挥[{hand}]手[{duration_s}]"]
    examples: {en: [wave your left hand], zh: [挥手三秒]}
    wording: {en: "wave my {hand} hand", zh: "挥{hand}手"}
    needs: [upright]
    binding: {kind: service, name: wave, type: my_robot/srv/Wave, fields: {hand: hand, duration_s: seconds}}
