# car1 do --config examples/zigzag.yaml "zigzag with two legs"
extends: skills

skills:
  zigzag:
    python: zigzag.py:zigzag
    slots:
      legs: {type: number, min: 1, max: 10}
    say:
      en: ["zigzag [with {legs} legs] [of {leg_m}]"]
      zh: ["走之字形[,][{legs}段][,][每段{leg_m}]"]
