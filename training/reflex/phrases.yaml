# What the stop detector is trained on. It should fire at the end of the bracketed part. A number is a weight.
zh:
  stops:
    "[停]": 9
    "[停下]": 8
    "[停下]来": 4
    "[停下]吧": 1
    "[停止]": 5
    "[停止]前进": 1
    "[停止]移动": 1
    "[停住]": 2
    "[停车]": 1
    "[停一下]": 3
    "[停一停]": 1
    "[停停]停": 2
    "[停吧]": 1
    "[暂停]": 3
    "[急停]": 1
    "[快停]": 2
    "[别动]": 8
    "[别动]了": 2
    "[不要动]": 3
    "[不许动]": 2
    "[不准动]": 1
    "[站住]": 7
    "[打住]": 1
    "[住手]": 1
    "[刹车]": 1
    "[别走了]": 2
    "[不要走了]": 1
  before: [快, 快点, 马上, 立刻, 立即, 赶紧, 先, 请, 你, 给我, 原地, 紧急, 你先, 现在, 哎, "喂，", "小飞，", "好了，", "危险，", "小心，", "不对，"]
  after: [啊, 呀, "，别撞了", "，前面有人", "，听见没有", "，快"]
  # Words that sound like a stop, and stop words that ask for none now.
  near: [后退, 后退半米, 往后退, 听见, 听话, 打听, 挺直, 播放, 调低, 调到, 设定, 空调, 电台, 一点, 去客厅, 客厅, 到客厅去, 客厅的灯, 回客厅吧, 客厅下面, 送到客厅, 在客厅里, 餐厅, 大厅, 听音乐, 听说, 你听我说, 好听, 听一首歌, 挺好的, 挺远,
         家庭, 请, 请坐, 请进, 请问, 行, 不行, 平移, 一瓶水, 瓶子, 苹果, 评分, 平时, 名字, 零点五, 明天, 天气, 晴天, 事情, 提醒, 清洗, 轻一点, 心情, 前进, 请假,
         放下, 坐下, 等下再说, 看一下, 去一下, 找一下, 拿一下, 转一下, 退一下, 听一下, 退下, 退后, 推开, 提起, 拿下来, 地址, 禁止, 名下, 体积, 一定, 订房间, 甜的, 疼, 同时, 青菜, 星期, 影子, 病, 情况,
         别去, 别的, 别人, 别忘了, 别担心, 别等我, 别碰运气, 活动, 运动, 移动, 自动, 启动, 电动, 不懂, 不用, 变动, 被动, 北京, 杯中, 不要去, 不要了吗,
         站起来, 站在那里, 车站, 充电站, 抓住, 拿住, 记住, 帮助, 建筑, 暂时, 专注, 专业, 转身, 转一圈, 餐桌, 战术, 三十度, 半步, 沙发, 助理, 往前走, 走了一天,
         不要停, 别停, 别停下, 不停地走, 然后停下, 一米然后停下, 两米后停下, 到了再停, 然后停止, 之后停下来]
  ordinary: [去厨房, 去卧室, 去书房, 卫生间, 到门口, 回起点, 去充电, 充电桩, 床头柜, 书桌上, 桌子, 向前走, 后退, 向左转, 向右转, 左转九十度, 四十五度, 一米, 两米,
             半米, 三步, 五秒, 十厘米, 拿过来, 送过去, 把杯子, 红色的盒子, 绿色方块, 蓝色的, 遥控器, 把药给我, 捡起来, 跟着球, 找一找, 绕一圈, 机械臂, 继续, 过来,
             回来, 然后, 小飞小飞, 你好, 好的, 嗯, 对, 是的, 谢谢, 几点了, 多少电, 你在哪, 等三秒, 帮我, 那个]
en:
  stops:
    "[stop]": 30
    "[stop] it": 2
    "[stop] now": 2
    "[stop] moving": 2
    "[stop] right there": 1
    "[stop] walking": 1
    "[stop] stop": 2
    "[halt]": 5
    "[freeze]": 5
    "[don't move]": 3
    "[hold it]": 2
    "[hold it] right there": 1
    "[stand still]": 2
  before: [please, just, "no,", "hey,", "okay,", robot, emergency, "wait,", I said, can you, now, "whoa,", full]
  after: [please, ", you'll hit it", ", robot", ", thanks"]
  near: [start, the start, star, step, one step, steps back, two steps, step up, step off, steep, stay, stand up, stuff, staff, stab, stack, stuck, store, storm, story, study, stove, stone, stool,
         stairs, still, state, stamp, stall, spot, shop, top, on top, laptop, desktop, drop, drop it, pop, hop, mop, cop, chop, job, sob, soft, sock, sauce, saw, soap,
         sap, sup, cup, tap, up, pick it up, what's up, it's hot, it's tough, off, of, on, not, dot, dock, dog, talk, clock, box, last, fast, sofa, slow, sun,
         hall, hallway, hot, salt, fault, help, hold the cup, hello, home, old, cold, gold, whole, how, heart, all, ball,
         free, three, tree, trees, please, cheese, keys, these, fridge, friends, fries, degrees, release, reach,
         move, move on, don't go, don't mind, nightstand, stand by me, don't stop, do not stop, then stop, and then stop, and stop there, nonstop]
  ordinary: [go, go to the kitchen, bedroom, living room, bathroom, entrance, charger, table, desk, forward, backward, back, left, right, turn left, turn around, walk,
             follow the ball, bring me, grab, put it down, down, red, green, blue, cube, apple, water, remote, medicine, come here, resume, continue, okay, "yes", "no",
             yeah, uh huh, thanks, zero, one, two, four, five, six, seven, eight, nine, ten, ninety, meters, seconds, half, where are you, battery, hey robot]
