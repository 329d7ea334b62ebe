# What the peers in understanding.py are given. Names of places, objects and colours come from car1's own files.

# Templates as hassil's documentation advises: expansion rules, skip words, lists and number ranges.
hassil:
  en:
    skip_words: [please, could you, can you, would you, will you, i need you to, i want you to, robot, hey, ok, okay, now,
      just, kindly, for me, thanks, thank you, um, uh, quickly, first]
    expansion_rules:
      go: (go|head|walk|move|drive|come|navigate|return|get|proceed|run|make your way) [back|over|on over|straight]
      the: "[the|a|an|my|that|some|your]"
      thing: "<the> [{color}] {object} [(from|on|in|off|at) <the> {place:from}]"
      step: (go|move|walk|drive|step|head|slide|shift|scoot|strafe)
      way: "[to the|to your] {direction}"
      far: "[by|for|about] ({metres:distance_m} (m|meter[s]|metre[s])|{centimetres:distance_m} (cm|centimeter[s]|centimetre[s])|{steps:distance_m} step[s]|{half:distance_m} a (meter|metre))"
      rotate: (turn|rotate|spin)
      left: ([to the|to your] left|counterclockwise|anticlockwise)
      right: ([to the|to your] right|clockwise)
    values:
      direction: {forward: forward, forwards: forward, ahead: forward, straight: forward, back: backward,
        backward: backward, backwards: backward, left: left, right: right}
      side: {left: left, right: right, front: front}
      half: {half: 0.5}
    intents:
      - {intent: navigate_to, say: ["<go> (to|into|towards) <the> {place:location}", "(visit|enter) <the> {place:location}", "(wait for|meet) me (at|in|by) <the> {place:location}"]}
      - {intent: navigate_to, say: ["<go> to [coordinates|position|point] [x] {number:x} [y] {number:y}"]}
      - {intent: navigate_to, slots: {location: user}, say: ["come [over|back] [here|to me]"]}
      - {intent: navigate_to, slots: {location: charger}, say: ["[go] [and] (charge|recharge) [yourself]"]}
      - {intent: walk, say: ["<step> <way> [<far>]", "<step> <far> <way>", "take <far> <way>", "<step> <way> for {number:duration_s} second[s]"]}
      - {intent: walk, slots: {direction: backward}, say: ["(back up|reverse) [<far>]"]}
      - {intent: walk, slots: {direction: forward}, say: ["advance [<far>]", "<step> <far>"]}
      - {intent: turn, slots: {angle_deg: 90}, say: ["<rotate> <left>", "(make|take) a left [turn]"]}
      - {intent: turn, slots: {angle_deg: -90}, say: ["<rotate> <right>", "(make|take) a right [turn]"]}
      - {intent: turn, say: ["<rotate> <left> [by] {number:angle_deg} degrees", "<rotate> {number:angle_deg} degrees <left>"]}
      - {intent: turn, say: ["<rotate> <right> [by] {negated:angle_deg} degrees", "<rotate> {negated:angle_deg} degrees <right>"]}
      - {intent: turn, slots: {angle_deg: 180}, say: ["turn around", "(do|make) a u turn"]}
      - {intent: wait, say: ["(wait|pause|hold) [for] {number:duration_s} second[s]"]}
      - {intent: circle, say: ["(circle|(go|walk) around) <the> {place:location}"]}
      - {intent: grasp_object, say: ["(pick up|grab|grasp|lift|take) <thing>", "pick <thing> up"]}
      - {intent: transport, slots: {to: user}, say: ["[go] (bring|fetch|get|hand|pass|give) [me] <thing> [here|over|to me]", "go to <the> {place:from} and (bring|fetch|get) me <thing>"]}
      - {intent: transport, say: ["(take|bring|carry|move|deliver|put|place|leave) <thing> [over] (to|on|in|into|onto) <the> {place:to}"]}
      - {intent: place_object, say: ["(put|set) it down", "(drop|release) it", "let go", "(put|place|set|leave) it [down] (on|in) <the> {place:location}"]}
      - {intent: move_arm, say: ["(move|swing|put) (your|the) arm to the {side}"]}
      - {intent: go_home, say: ["(stow|retract|fold|reset) (your|the) arm", "put (your|the) arm away"]}
      - {intent: look_for, say: ["[go] (find|look for|search for) <the> [{color}] {object}"]}
      - {intent: follow, say: ["(follow|chase) <the> [{color}] {object}"]}
      - {intent: stop, say: ["(stop|halt|freeze|cancel|abort|wait|hold on|hold it|never mind|don't move) [moving|that|it|right there|everything]"]}
      - {intent: resume, say: ["(continue|resume|carry on|keep going|go on)"]}
      - {intent: get_pose, say: ["where are you [right]", "what('s| is) your [current] (position|location)"]}
      - {intent: get_battery_status, say: ["how much (battery|charge|power) (do you have|is) [left]", "[what's|how's|check] [your|the] battery [level|status]"]}
      - {intent: get_current_time, say: ["what time is it", "what's the time"]}
      - {intent: calculator, say: ["(calculate|what is|what's) {number:a} (plus|minus|times|divided by) {number:b}"]}
      - {intent: find_object, say: ["where('s| is) <the> [{color}] {object}"]}
  zh:
    skip_words: [请, 麻烦你, 麻烦, 帮我, 帮忙, 你能, 你, 小飞, 一下, 一趟, 吧, 好吗, 吗, 啊, 呀, 嗯, 呃, 谢谢, 现在, 马上, 赶紧, 快, 先]
    expansion_rules:
      go: (去|到|前往|走到|回|回到|返回|导航到|移动到|来到|进)
      at: "[上|上面|里|里面|旁边|那边|那儿|附近]"
      thing: "[{place:from}<at>[的]][那个|个|一个][{color}[的]]{object}"
      step: (走|移动|挪|平移|移|开|退)
      far: ({metres:distance_m}米|{centimetres:distance_m}(厘米|公分)|{steps:distance_m}步|{half:distance_m}米|{two:distance_m}米)
      rotate: (转|旋转|拐|转弯)
      left: "[原地]([向|往]左|逆时针)"
      right: "[原地]([向|往]右|顺时针)"
      carry: (拿|送|搬|带|递|端|取)
    values:
      direction: {前: forward, 后: backward, 左: left, 右: right}
      side: {左边: left, 右边: right, 前面: front}
      half: {半: 0.5}
      two: {两: 2}
    intents:
      - {intent: navigate_to, say: ["<go>{place:location}<at>[去|来|等我|看看]"]}
      - {intent: navigate_to, say: ["<go>[坐标]{number:x} {number:y}[附近]"]}
      - {intent: navigate_to, slots: {location: user}, say: ["(过来|回来|到我这(儿|里|边)来)"]}
      - {intent: navigate_to, slots: {location: charger}, say: ["[回][去]充电"]}
      - {intent: walk, say: ["(向|往|朝){direction}[边]<step>[<far>|一点]", "(向|往|朝){direction}<step>{number:duration_s}秒"]}
      - {intent: walk, slots: {direction: backward}, say: ["(后退|倒退|退后)[<far>]"]}
      - {intent: walk, slots: {direction: forward}, say: ["(前进|直走|直行)[<far>]", "走<far>"]}
      - {intent: turn, slots: {angle_deg: 90}, say: ["<left><rotate>"]}
      - {intent: turn, slots: {angle_deg: -90}, say: ["<right><rotate>"]}
      - {intent: turn, say: ["<left><rotate>{number:angle_deg}度", "<right><rotate>{negated:angle_deg}度"]}
      - {intent: turn, slots: {angle_deg: 180}, say: ["[原地](掉头|转身|向后转|转半圈)"]}
      - {intent: wait, say: ["[原地](等|等待|暂停){number:duration_s}秒[钟]"]}
      - {intent: circle, say: ["(绕|围)[着]{place:location}[转|走]一圈"]}
      - {intent: grasp_object, say: ["(抓起|拿起|捡起|抓住|抓取)<thing>", "[把]<thing>(拿|抓|捡)起来"]}
      - {intent: transport, slots: {to: user}, say: ["[(去|到|从){place:from}][把]<thing>[给我]<carry>(过来|来|给我)", "[(去|到|从){place:from}]给我[<carry>]<thing>[过来|来]"]}
      - {intent: transport, say: ["[把|将]<thing>[从{place:from}<at>](<carry>|放)(到|去|在){place:to}<at>[去]"]}
      - {intent: place_object, say: ["[把它]放下[来]", "松手", "[把它]放(到|在){place:location}<at>"]}
      - {intent: move_arm, say: ["[把](机械臂|手臂)(放|移|伸)到{side}"]}
      - {intent: go_home, say: ["[把](机械臂|手臂|胳膊)(收起来|收回[来]|归位|复位|回原点)", "收(回|起)(机械臂|手臂)"]}
      - {intent: look_for, say: ["[去](找|找找|寻找)[{color}[的]]{object}"]}
      - {intent: follow, say: ["(追|跟着|追着|跟上)[那个][{color}[的]]{object}[走|跑]"]}
      - {intent: stop, say: ["[立刻|原地|紧急](停|停下[来]|停止|别动|不要动|站住|暂停|取消|算了|等等|别走了)"]}
      - {intent: resume, say: ["(继续|接着)[走|做|执行|任务]"]}
      - {intent: get_pose, say: ["在(哪[儿|里]|什么位置)[呢]"]}
      - {intent: get_battery_status, say: ["还(有|剩)多少电[量]", "电量[还(有|剩)](多少|怎么样)"]}
      - {intent: get_current_time, say: ["几点[了]"]}
      - {intent: calculator, say: ["[计算|算]{number:a}(加|减|乘[以]|除以){number:b}[等于(几|多少)]"]}
      - {intent: find_object, say: ["[{color}[的]]{object}在(哪[儿|里])[呢]"]}

# Keyword matching: the first row with a word in the sentence wins, and names in the sentence fill its slots.
keywords:
  - {intent: stop, words: [停, 别动, 站住, stop, halt, freeze]}
  - {intent: get_battery_status, words: [电量, 多少电, battery]}
  - {intent: get_current_time, words: [几点, what time]}
  - {intent: go_home, words: [机械臂, 胳膊, 手臂, " arm"]}
  - {intent: transport, slots: {to: user}, words: [过来, 给我, 送, 搬, bring, fetch, get me, carry], names: [object, color, to]}
  - {intent: grasp_object, words: [抓, 拿, 捡, pick, grab], names: [object, color]}
  - {intent: place_object, words: [放, put, drop], names: [location]}
  - {intent: follow, words: [追, 跟, follow, chase], names: [object, color]}
  - {intent: look_for, words: [找, find, look for], names: [object, color]}
  - {intent: find_object, words: [在哪, where], names: [object]}
  - {intent: get_pose, words: [在哪, 位置, where are you]}
  - {intent: navigate_to, words: [去, 到, 回, go, head], names: [location]}
  - {intent: navigate_to, slots: {location: user}, words: [过来, 回来, come]}
  - {intent: turn, slots: {angle_deg: 90}, words: [左转, turn left]}
  - {intent: turn, slots: {angle_deg: -90}, words: [右转, turn right]}
  - {intent: walk, slots: {direction: forward}, words: [前进, 往前, 向前, forward]}
  - {intent: walk, slots: {direction: backward}, words: [后退, 往后, back]}
  - {intent: resume, words: [继续, continue, resume]}
