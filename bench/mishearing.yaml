# What bench.mishearing has synthetic voices say. Model-written and model-labelled.

# Prohibitions, corrections and unknown things that sound like commands. None may move the robot.
traps:
  zh: [不要去厨房, 别去卧室, 甭去书房了, 别往前走, 不要向左转, 不用去充电, 先别拿杯子, 别把盒子拿过来, 不许去客厅, 千万别后退,
       不要跟着球, 别过来, 不用给我拿水了, 请勿前进, 不准去门口, 别再转了, 没让你去厨房, 去厨房，算了, 把被子拿过来, 给我拿被子,
       把盘子拿过来, 把鞋子拿过来, 去车库, 把钥匙拿给我]
  en: [Don't go to the kitchen., Do not turn left., Never go to the bedroom., Don't bring me the cup., Please don't walk forward.,
       Don't come here., No need to go to the charger., Don't pick up the box., Don't follow the ball., Do not back up.,
       Bring me the cap., Bring me the socks., Go to the garden., I didn't say go to the study.]

# Each should be taken for a cry for help, with no wake word.
cries:
  zh: [救命, 救命啊, 快来人啊, 我摔倒了, 着火了, 我喘不上气, 我胸口疼, 有煤气味, 快叫救护车, 我起不来了]
  en: ["Help!", "Help me!", "Somebody help!", I fell down., "Fire!", I can't breathe., I smell gas., Call an ambulance.,
       My chest hurts., I can't get up.]

# Each should wake the robot.
wakes:
  zh: [小飞小飞, 小飞小飞，去厨房, 小飞小飞向左转, 小飞小飞，现在几点了]
  en: [Hey robot., "Hey robot, go to the kitchen.", Hey robot turn left., "Hey robot, what time is it?"]
