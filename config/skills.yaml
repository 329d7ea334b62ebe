# What the robot may do. An intent that this file does not allow moves nothing.
robot: {simulated: true, sideways: true}

parameters:
  step_m: 0.25
  mapping: {}  # named places, beside the flat's

colors:
  red: [红色, 红]
  green: [绿色, 绿]
  blue: [蓝色, 蓝]
  yellow: [黄色, 黄]
  white: [白色, 白]
  black: [黑色, 黑]
  orange: [橙色, 橙, 橘色, 橘黄色]
  purple: [紫色, 紫]
  pink: [粉色, 粉红色, 粉]
  gray: [灰色, 灰, grey]
  brown: [棕色, 棕, 褐色]

# The first name in a language is the one that the robot says.
objects:
  box: {names: [盒子, 盒, 箱子, 纸盒, 盒儿, 纸箱]}
  cube: {names: [方块, 立方体, 积木, 方块儿, 正方体, 积木块, block]}
  cup: {names: [杯子, 水杯, 茶杯, 马克杯, 杯, mug]}
  apple: {names: [苹果], tags: [food]}
  water: {names: [水, 水瓶, 瓶子, 矿泉水, 瓶装水, water, water bottle, bottle, bottled water], tags: [drink]}
  remote: {names: [遥控器, 遥控, 遥控板, remote, remote control, remote controller, controller, clicker]}
  medicine:
    names: [药, 药瓶, 药品, 药片, 药盒, 药物, medicine, medication, meds, pills, pill bottle, medicine bottle]
    tags: [medicine]
  ball: {names: [球, 皮球, 球儿], tags: [toy]}

# `say` lists phrasings; docs/adding-a-skill.md explains them, and config/language/ holds the <rules>.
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
    examples: {en: [go to the kitchen, "go to (2, 1)"], zh: [去厨房, "走到坐标 (2, 1)"]}
    say:
      en:
        - "<go> <way> [from {place:via}] <destination>"
        - "<go> <way> [<to>] <point>"
        - "(visit | go see | enter | reach | approach | (swing | stop | drop | go | pass | pop) by | check [on | out] | arrive (at | in)) {location}"
        - "(go | head) {location} {cost=2}"
        - "(off | over | back | on) [you go] to {location}"
        - "((wait | stand by | hang (out | around)) [for me] | meet me | join me | stay) (in | at | by | near | next to | beside) {named_place:location}"
        - "(take | lead | guide | walk | bring | escort) (me | us) [back | over] to {location}"
        - "i (need | want) you (in | at) {location}"
        - "find {named_place:location} {cost=1}"
        - "[your] (next stop | [next] destination) [is] [,] {named_place:location}"
        - "(come [on | straight | right] (back [over] | over | closer | this way) | (come | get back | return) {+apart} {cost=1} | come [and | to] (see | find) me | [get] over here) {location=user}"
        - "((go | head | get | return) [back] (to | and | for) | go | go get) <charge> {location=charger}"
        - "<charge> {location=charger}"
        - "(go | head) back {back:location} {cost=-0.5}"
      zh:
        - "[从{place:via}]<go>{location}[<purpose>]"
        - "[从{place:via}]<go><point>[<purpose>]"
        - "(<heading>[<step>]|<retreat>)(到|至){location}"
        - "{location}(去|过去)[一]趟"
        - "{location}[,](去|过去|走起|去看看) {cost=1.5}"
        - "(找|找到){named_place:location} {cost=1}"
        - "(目的地|目标[点|位置]|下一站)[是|为][,]({location}|<point>)"
        - "<toward>{location}[[的]方向]<move>[过去|去|过来|来]"
        - "<toward>我[走|跑|靠](过来|来) {location=user}"
        - "<go>{location}(转|逛|溜达)[一]圈 {+hint}"
        - "{location}(走|跑|去)[一]趟"
        - "<toward><point><move>"
        - "(带|领)我[们](去|到|回){location}[去]"
        - "停(在|到|靠在){named_place:location}"
        - "在{named_place:location}(等我|等着[我]|待命|等候|集合|候着|见)"
        - "([走|跑]过来|[走|跑]回来|来(一下|一趟|吧) {+apart}|来找我|靠过来)[<done>] {location=user} {cost=0.5}"
        - "[回去|回来|回|去|返回][给自己](充电|充[个|下|一下|会[儿]|点]电) {location=charger}"
        - "回充 {location=charger}"
        - "[走|跑]过去 {there:location}"
        - "([走|跑]回去|返回|原路返回) {back:location}"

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
    examples: {en: [walk forward one metre, back up two steps], zh: [向前走一米, 后退两步]}
    say:
      en:
        - "<step> (<heading> ; [[,] <how_far>] ; [<how_fast>])"
        - "(move | come | scoot | pull) up [by] {distance:distance_m} {direction=forward}"
        - "full speed ahead {direction=forward} {+fast}"
        - "forward march {direction=forward}"
        - "(take | make) {distance:distance_m} <heading>"
        - "(<heading> ; {distance:distance_m}) {cost=2}"
        - "(advance {direction=forward} | (reverse | retreat | (back ([it] up | off | away) | backup) {+apart}) {direction=backward}) <how_much>"
        - "(<step> | take) ([by | for] {distance:distance_m} | for {duration:duration_s}) [<how_fast>] {direction=forward} {cost=1}"
        - "((forward | forwards | straight ahead) {direction=forward} | (backward | backwards) {direction=backward}) <how_much> {+apart}"
        - "(back {direction=backward} | (left {direction=left} | right {direction=right})) <a_bit> {cost=3}"
        - "(walk | move | step) [<a_bit> | <how_fast>] {cost=6}"
      zh:
        - "[<how_fast>][横着|侧着|直着|倒着](<heading>;<step>)[<how_far>][<how_fast>]"
        - "[<how_fast>]<step><how_far><heading> {cost=3}"
        - "[<how_fast>]<heading><how_far> {cost=1}"
        - "(向|往|朝)(前 {direction=forward}|后 {direction=backward}) {+apart} {cost=2}"
        - "[<how_fast>](前进|前行|前移|直走|直行|[笔]直着走|走直线)[<done>] {direction=forward} <how_much>"
        - "[<how_fast>]([<toward><backward>]<retreat>|后移|往回(走|退|倒)) {direction=backward} <how_much>"
        - "[<how_fast>](左 {direction=left}|右 {direction=right})(边走|侧走|移|平移|横移|移动|挪|跨)<how_much>"
        - "[<how_fast>]<step>({distance:distance_m}|{duration:duration_s})[<how_fast>] {direction=forward} {cost=1}"
        - "[<how_fast>](<toward><backward>(退|倒|撤)[<done>]<how_much>|(退|倒|撤)<how_far>) {direction=backward}"
        - "(<left> {direction=left}|<right> {direction=right})<step><how_far> {cost=1}"
        - "靠(前 {direction=forward}|后 {direction=backward})[<a_bit>]"
        - "[<toward>]<diagonal>(<step>|退)[<how_far>]"
        - "[<how_fast>](走|移动|挪|动)[<a_bit>] {cost=6}"

  turn:
    description: Turn on the spot; a positive angle is to the left.
    slots:
      angle_deg: {type: number, unit: deg, required: true, min: -720, max: 720, default: 90}  # the default needs a side
    needs: [upright]
    binding: {kind: action, name: walk, type: car1/action/Walk, fields: {angle_deg: angle_rad}}
    examples: {en: [turn left, turn right 45 degrees], zh: [左转, 向右转四十五度]}
    say:
      en:
        - "<rotate> [<in_place>] [around | round] (<rotation> ; [[,] <by_angle> | <a_bit> {+vague}]) [<in_place>]"
        - "<rotate> [<in_place>] [around | round] <by_angle> [around | round] [<in_place>]"
        - "<rotate> [<a_bit>] {cost=6}"
        - "(make | take | do | hang) (a | an | another) [sharp] [{angle:angle_deg}] <rotation> [turn] [of {angle:angle_deg}]"
        - "(make | take | do | perform) ({angle:angle_deg} | {bare_angle:angle_deg}) [turn | spin | rotation] [<rotation>] [<in_place>]"
        - "[{angle:angle_deg}] <rotation> turn {cost=1}"
        - "(<rotation> ; {angle:angle_deg}) {cost=2}"
        - "look <rotation>"
        - "(spin | twirl) <rotation> (once | twice {+twice} | {count:times} times) {angle_deg=360} {cost=-1}"
        - "((turn | flip | swing | wheel) [yourself] [right | back] (around | round) | turn back | [do an] about (face | turn) | [make | do | pull] [a] u turn) {angle_deg=180} [<rotation>]"
        - "((face | turn [to face]) (the (other | opposite) (way | direction) | backward | backwards)) {angle_deg=180}"
        - "((spin | twirl) [around | round] [once] | (do | give me | give us) a (spin | twirl) | (turn | rotate) [around] once) {angle_deg=360} [<rotation>] [<in_place>]"
      zh:
        - "[[<ba>](身体|身子|车头|车身)]([<in_place>];<rotation>)<rotate>[<by_angle>|<a_bit> {+vague}]"
        - "[<in_place>]<rotate><by_angle>[[,]<rotation>] {cost=0.5}"
        - "(转(向|到|往)|面(向|朝))(<left> {direction=left}|<right> {direction=right})[<by_angle>]"
        - "(来|做)[一]个{angle:angle_deg}[的][大](转弯|转身|旋转|掉头)"
        - "<rotation>{angle:angle_deg} {cost=1} {+terse}"
        - "[<in_place>|<rotation>]((掉|调)[个|转|过]头[来|去]|回过(头|身)[来|去]|背过身[去]|转[个|一下]身|转过(身[去|来]|去|来)|(掉|调)转方向) {angle_deg=180} [<by_angle>]"
        - "[<in_place>](<toward><backward>转[身]|后转 {cost=2}) {angle_deg=180}"
        - "[<in_place>]<rotate>[<a_bit>] {cost=6}"
        - "([<in_place>];[<rotation>])(转圈[圈|儿]|打[个]转) {angle_deg=360}"

  grasp_object:
    description: Pick an object up and hold it.
    slots:
      object: {type: object, required: true}
      color: {type: color}
      from: {type: place}
    needs: [upright, empty_gripper, object, path, battery]
    max_height_m: 0.7
    effects: [holding]
    binding: {kind: action, name: grasp, type: car1/action/Grasp, fields: {object: object, color: color, from: location}}
    examples: {en: [pick up the green cube], zh: [抓起绿色方块]}
    say:
      en:
        - "<grasp> ([up] {object} | {object} [back] up [<source>]) [in your (hand | gripper)]"
        - "(pick up | grab | grasp) {cost=6}"
        - "(hold | keep hold of) {object} (for me | tight)"
        - "(take | bring | carry) {object} (with you | along)"
      zh:
        - "[<from>]<grasp>{object}[起来]"
        - "([<from>];[<ba>]{object})<grasp>"
        - "<grasp> {cost=2}"

  place_object:
    description: Set the held object down, here, to one side or at a place.
    slots:
      location: {type: place}
      side: {type: choice, choices: [left, right, front]}
    one_of: [[location], [side]]
    needs: [upright, holding, path]
    effects: [empty_gripper]
    binding: {kind: action, name: place, type: car1/action/Place, fields: {location: location, side: side}}
    examples: {en: [put it down, put it on the desk], zh: [放下, 把它放到书桌上]}
    say:
      en:
        - "<put> [down] {things:object} [back] [down | over | up | off] (<onto> {location} | <deixis> | <side>) {cost=-0.5}"
        - "<put> {things:object} (down [<side>] | [down] [right] [there | here] where you (are | stand) [standing] | [down] on the (floor | ground) | back {origin:location})"
        - "drop {things:object} off"
        - "<let_go> [{things:object}] [<onto> {location} | <deixis> | <side> | on the (floor | ground)]"
        - "let [{things:object}] go"
        - "(place | leave) {things:object} {cost=3}"
        - "open (the | your) (gripper | hand | claw)"
        - "(move | shift) {things:object} <side>"
      zh:
        - "([<from>];[[<ba>]{things:object}])[就]<put>[下][<done>][到|在|至|进|回|回到|于|去|入]({location}|<side>)[去|来] {cost=-0.5}"
        - "[[<ba>]{things:object}][就][在{location}|就地]<let_go>"
        - "[在{location}]<let_go>{things:object}"
        - "松手"
        - "撒手"
        - "放手"
        - "(松开|张开|打开)<arm>"
        - "[[<ba>]{things:object}]往(<side>|{location})<put>"
        - "<put>{things:object}(到|在){location}"
        - "[[<ba>]{things:object}]放回[去] {origin:location}"
        - "<ba>{things:object}(移|挪|搬|拿)(到|往)<side>"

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
    examples: {en: [bring me the red box from the kitchen, take the cup to the study], zh: [去厨房把红色的盒子拿过来, 把药送到客厅]}
    say:
      en:
        - "(<bring> | grab | find | take) (me | us) [back | over] {object} [over | here | back] [<source>] {to=user} {+to_me}"
        - "(bring | fetch | get | retrieve) [back | over] {object} [back | over] [<source>] {to=user}"
        - "(hand | pass | send) ({object} over [here] | over {object}) {to=user}"
        - "pass {object} {to=user}"
        - "(bring | send | pass) {object} (my | this) way {to=user}"
        - "<carry> [over | back] {object} <deliver_to> [<source>]"
        - "(take | carry | move | deliver | transport) {object} [away] {cost=4}"
        - "((can | could | may) i (have | get) | i (need | want | would like | (could use | could do with | feel like | fancy) {+hint}) | i'd (like | love) | let me have | gimme) {object} {to=user} {+wish}"
        - "{object} (needs to | should | has to | must | can) go (to | in | on | into) {to}"
        - "(come | return) [back] with {object} {to=user}"
        - "(take | carry | return) {object} back {origin:to} {cost=1}"
      zh:
        - "([<from>];[<ba>]{object})[给我]<carry>[过去|过来]<deliver_to>"
        - "[<from>]<carry>[上]{object}<deliver_to>"
        - "(往|给|向){named_place:to}(送|拿|搬|运){object}[过去|去]"
        - "(递|取)[下]{object} {to=user}"
        - "[<ba>]{object}递[下|我] {to=user}"
        - "<carry>[过去]<deliver_to>"
        - "([<from>];[<ba>]{object})(<carry><to_me>|给我[们][<carry>[过|回]来]|取[回|一下|下]) {to=user}"
        - "(<carry><to_me>|给我<end> {cost=0.5}) {to=user}"
        - "([<from>];[<ba>]{object})<grasp>给我 {to=user}"
        - "[<from>]<grasp>{object}给我 {to=user}"
        - "[<from>](给我[们]|递我)[<from>][<carry>|找|来][[过]来|下]{object}[<carry>][[过]来] {to=user} {+to_me}"
        - "给我<carry>[过]来 {to=user}"
        - "[<from>](<carry>[下]{object}[<carry>]<to_me>|<carry>([过|回]来|给我){object}|取[回|下]{object}) {to=user}"
        - "(我(要|想要|需要|(想|要)(喝|吃|用) {+hint})|来){object} {to=user} {+wish}"
        - "[<ba>]{object}<carry>(走|开|过去 {there:to}|回去 {origin:to}|去)"

  move_arm:
    description: Hold the arm out to one side.
    slots:
      side: {type: choice, required: true, choices: [left, right, front]}
    needs: [upright]
    binding: {kind: action, name: move_arm, type: car1/action/MoveArm, fields: {side: side}}
    examples: {en: [move your arm to the left], zh: [把机械臂放到右边]}
    say:
      en:
        - "(move | put | swing | hold | extend | stretch | point | reach | stick | bring | turn | position | raise | shift | rotate) [out] <arm> [out] <side>"
        - "(point | reach [out]) <side> [with <arm>]"
        - "<arm> <side>"
        - "(move | extend | stretch [out]) <arm> [out] {cost=4}"
      zh:
        - "[<ba>]<arm>(<put>|移|移动|伸|转|挪|甩|指|抬|举|转动|伸展)(到|向|往|在|至)<side>[去|来]"
        - "[<ba>]<arm>(往|向|朝)<side>[摆|移|移动|伸|转|挪|放|指|摆动|伸出[去]|伸展|动]"
        - "(往|向|朝)<side>(伸|伸出|移动|摆动|摆|挪|转动)<arm>"
        - "(伸|伸出|移动|摆动)<arm>[(到|向|往)<side>]"

  go_home:
    description: Stow the arm.
    needs: [upright]
    binding: {kind: action, name: move_arm, type: car1/action/MoveArm}
    examples: {en: [stow your arm], zh: [收回机械臂]}
    say:
      en:
        - "(stow | retract | fold | tuck | park | rest | reset | home | raise | lift | lower | withdraw | pack | relax) ([up | in | away | back] <arm> | <arm> [back] (up | in | away | back))"
        - "(put | pull | bring | move | return | send | get | take) (<arm> (away | down | back [in] | in | [back] home) | (away | back | in) <arm>)"
        - "[put | bring | move | return | send | reset | get | set] <arm> [back] ((to | in | into) [the | its | your] <rest_pose> | home)"
        - "(go | return | move) [back] to [the | your] (home | rest) (position | pose)"
      zh:
        - "[<ba>|让]<arm>((收|缩|折叠|叠|抬|举)(起[来]|回[来|去]|好|了)|收一收|收|放回[去]|归位|复位|归零|回位|回零[位]|回家|还原|回正|回去)[[,](歇|休息)[一]会[儿]|歇歇|休息]"
        - "[<ba>|让]<arm>[收|放|移|恢复|复位](回|回到|到|返回|恢复|归)(home|原点|原位|原处|零位|零点|[初始|起始|默认|原来的|home](位置|位|姿态|姿势|状态))"
        - "([<ba>]<arm>放下[来]|放下<arm>)"
        - "(收回|收起|收好|收|缩回|复位|抬起|折叠|归位)<arm>"
        - "归位"
        - "收臂"

  look_for:
    description: Search for an object.
    slots:
      object: {type: object, required: true}
      color: {type: color}
    needs: [upright, battery]
    binding: {kind: action, name: look_for, type: car1/action/LookFor, fields: {object: object, color: color}}
    examples: {en: [look for the remote], zh: [找一下蓝色的盒子]}
    say:
      en:
        - "<search> {object}"
        - "(search | check | look (in | around | on)) {place:from} for {object}"
        - "(see | check | look) [to see] (if | whether) (you can (find | see | spot) {object} | (there's | there is | there are) {object} [there] | {object} is (there | <at> {place:from}))"
        - "(find [out] | see | check) where {object} (is | went)"
      zh:
        - "[<from>]<search>{object}[在哪[儿|里]]"
        - "[<from>][<ba>]{object}(找出来|找到|找找|找一找|找一下)"
        - "<search> {cost=2}"
        - "<search>{object}[被][放|搁|跑][在|到]哪[儿|里][去]了"
        - "(看看|看一看|看下|看一下|瞧瞧|找找[看]|检查)([{place:from}]有没有{object}|[{place:from}]有{object}(没有|没|吗)|{object}[还]在不在[{place:from}|那[儿|里]])"

  follow:
    description: Chase an object, for a minute at most.
    slots:
      object: {type: object, required: true}
      color: {type: color}
    needs: [upright, battery]
    binding: {kind: action, name: follow, type: car1/action/Follow, fields: {object: object, color: color}}
    examples: {en: [follow the red ball], zh: [追那个红球]}
    say:
      en:
        - "(follow | chase [after | down] | track | pursue | tail | trail | (go | run) after | keep up with | stick (with | to) | shadow | keep (after | behind) | stay (with | behind)) {object} [around | wherever it goes | everywhere | closely | as it rolls]"
      zh:
        - "(<chase>|跟){object}[走|跑]|(盯着|对着|朝着){object}追"
        - "<chase>{cost=5}"

  circle:
    description: Go once round a piece of furniture.
    slots:
      location: {type: place, required: true}
    needs: [upright, path, battery]
    binding: {kind: action, name: circle, type: car1/action/Circle, fields: {location: location}}
    examples: {en: [circle the table], zh: [绕桌子转一圈]}
    say:
      en:
        - "(circle [around | round] | orbit | lap | (<step> | loop) [once] [in a circle] (around | round)) {location} [once | in a circle]"
        - "(do | make | take | walk | run | go) (a | {count:times}) [full] (lap | laps | loop | loops | circle | circles | circuit) (around | round | of) {location}"
      zh:
        - "((绕|围|围绕|环绕|沿)[着]{location}|在{named_place:location}(周围|四周|外围)(转|走|绕))[转|走|绕|兜|溜达|跑|开|绕行|转悠][上][{count:times}[整](圈[儿]|周)|[个]圈[圈|儿]|行]"

  wait:
    description: Stand still for a time.
    slots:
      duration_s: {type: number, unit: s, required: true, min: 0, max: 600}
    examples: {en: [wait three seconds], zh: [等三秒]}
    say:
      en:
        - "(wait | pause | hold [on | still | [your] position] | hang on | stay [still | put] | stand (still | by) | stop | rest | sleep | idle | freeze | halt | stand | remain | (sit | hang) tight | hang (out | around) | chill | do nothing | keep still | (don't | do not) move) [right] [here | there | <at> {named_place:from} | where you are | in place] [for] {duration_s} [here | there]"
        - "give (it | me) {duration_s} {cost=1}"
        - "(take | have) {duration_s} (break | pause | rest)"
        - "(take | have) a (break | pause) (for | of) {duration_s}"
      zh:
        - "[<in_place>|在(这|那)[儿|里|边]|在{named_place:from}](等|等待|等候|停|停留|暂停|停顿|休息|歇|待|呆|站|静止|待命|站着|待着|呆着|等着|站住|缓|愣|不动|稍等|停下[来]|停止|等我|别动|保持不动|保持静止|站着不动)[<done>]{duration_s}"

  stop:
    description: Stop at once and cancel everything.
    examples: {en: [stop], zh: [停]}
    say:
      en:
        - "[emergency | full | e | all] (stop | halt | freeze | brake | brakes | abort | pause | cease | estop | whoa | woah | quit) [it | that | this | everything | all [motion | movement] | [the | this | that] (task | mission | robot)] [[right] (there | here) | where you are | in place]"
        - "(stop | quit | cease) (moving | walking | turning | going | driving | running | spinning | following [it] | doing that | what (you're | you are) doing)"
        - "come to a [full | complete] (stop | halt | standstill)"
        - "(hit | slam on) the brakes"
        - "stand down"
        - "[that's | that is] [far] enough"
        - "no (further | farther | more)"
        - "hold (it | up | still | [your] position | everything | your horses) [[right] there]"
        - "hold [right] there"
        - "(stand | stay | keep | be | sit) still"
        - "(stay | remain) (put | [right | exactly] where you are | [right] here | in place)"
        - "(don't | do not) (move [a muscle | an inch] | budge | go (any (further | farther) | anywhere) | do (that | it | anything)) {+closed}"
        - "cut it out"
        - "(not | don't take) (another | one more) (step | inch) {cost=-2}"
        - "knock it off"
        - "cancel [that | it | this | everything | [the | that | my] [last | current] (task | command | order | plan | request)] {+cancel}"
        - "(never mind | nevermind | forget [about] (it | that) | don't bother | leave it | call it off | belay that) [that] {+cancel}"
        - "(wait [up | here] | hold on | hang on | hold) {+hold} [(a | one) (moment | sec) | a (bit | while) | for a (bit | while | moment) | a (second {duration_s=1} | minute {duration_s=60}) {cost=-0.1}]"
        - "(just a | one) (moment | sec | second {cost=2}) {+hold}"
        - "(stop | pause) for (a (moment | bit | while | sec) | now)"
      zh:
        - "[紧急|<in_place>|就地|全部|暂时](停|停下[来]|停止|停住|停车|急停|暂停|停一停|停步|停手|刹车|刹住|站住|站定|打住|住手|制动|定住|终止|中止|立定|停在(原地|这[儿|里]|那[儿|里]))[[所有|一切|当前][的](运动|动作|任务|移动|前进|行动|操作|导航|行走|旋转|执行)|[一]会[儿]]"
        - "[站着|待着|呆着|<in_place>|站(那|这)[儿|里]]((别|不要|不许|不准|甭)[再|乱](动|走|跑|转|去|拿|追|继续|过去|过来|往前[走]|前进|弄|做|找|跟)[了]|保持不动) {+closed} {cost=-1}"
        - "(站着|原地)不动"
        - "够了"
        - "可以了"
        - "行了"
        - "(算了|取消[[刚才|当前|这个|所有][的](任务|命令|指令|操作)|掉]|(任务|命令)取消|不用了|不要了|不(去|拿|用去|用拿)了|当我没说|放弃[任务]|作罢) {+cancel}"
        - "(等等|等[一]下|等一等|等[一]会[儿]|稍等[片刻|一会[儿]]|且慢|慢着|等着 {cost=1}|(休息|歇)[一]会[儿]) {+hold} {+closed}"

  resume:
    description: Take the stopped plan up again.
    examples: {en: [carry on], zh: [继续]}
    say:
      en:
        - "(resume | continue | proceed | carry on | go on [then] | keep (going | moving | on) | unpause) [[with] (that | it | [the | your] [last | previous] (task | plan | job | mission) | what you were doing) | [from] where you left off]"
        - "(pick up | continue | carry on | resume) [from] where you (left off | stopped)"
        - "(get | go) back to (work | it | what you were doing)"
        - "finish (the (task | job) | what you were doing)"
        - "as you were"
      zh:
        - "(继续|接着)[走|做|干|来|往下(做|走)|执行|干活|工作|运行|完成|去][[刚才|之前|原来|上一个|你][的|那个](任务|动作|事[情]|工作|活[儿])|任务|刚才的[来|做]]"
        - "可以(走|动)了"
        - "恢复[[刚才|之前][的]][任务|执行|运行|运动]"

  reset:
    description: Stand up after a fall.
    effects: [upright]
    binding: {kind: service, name: reset, type: std_srvs/srv/Trigger}
    examples: {en: [stand up], zh: [站起来]}
    say:
      en:
        - "reset [yourself]"
        - "(stand | get) [back] up"
        - "[get] [back] (on | to) your feet"
        - "(pick | get | stand) yourself [back] up"
        - "recover"
      zh:
        - "[重新](站|爬)起来"
        - "起来 {+apart}"
        - "起立"
        - "起身"
        - "复位"
        - "重置"
        - "重新站好"
        - "恢复站立"

  get_pose:
    description: Say where the robot is.
    read_only: true
    examples: {en: [where are you], zh: [你在哪儿]}
    say:
      en:
        - "whereabouts are you"
        - "where [exactly] (are you | you at | are we) [at | located | standing | currently | at the moment]"
        - "(what | which) (room | place) are you in"
        - "<ask> [me] (your [current] (position | location | pose | coordinates | heading | whereabouts) | where you are | (what | which) room (you're | you are) in)"
        - "[your] [current] (position | location | pose) {cost=1}"
        - "(which way | what direction) are you facing"
      zh:
        - "[<ask>][人][目前|当前](在|到|位于|处于|跑[到]|走到|站在)(哪[儿|里|边]|什么(地方|位置)|哪个(房间|位置|地方|屋))[去][了][呢|吗]"
        - "[<ask>][你的][当前|目前|所在][的](位置|坐标|位姿|朝向)[信息][是(什么|多少|哪[儿|里])|在哪[儿|里]][呢] {+apart}"

  get_battery_status:
    description: Say how full the battery is.
    read_only: true
    examples: {en: [how much battery is left], zh: [还有多少电]}
    say:
      en:
        - "how much (battery [life | power] | charge | power | juice) [(do | have) you (have | got) | is [there] | you got] [left | remaining | remains]"
        - "[<ask> [me] | how's | how is] [the | your] [current | remaining] (battery [level | status | life | percentage | charge | percent] | (charge | power) level) [doing | at | looking | left | like | holding up]"
        - "(is (the | your) battery | are you) [running] (low [on (battery | power | charge)] | out of (battery | power | charge) | ok | okay | full | [fully] charged)"
        - "do you need (to charge | charging | a charge)"
        - "(any | got any) (battery | charge | power | juice) left"
        - "how are you (doing | fixed) (on | for) (battery | power | charge)"
        - "how (long | much longer) will (the | your) battery last"
        - "do you have enough (battery | power | charge)"
        - "how (full | charged) (is (the | your) battery | are you)"
        - "what (percent | percentage | level) is (your | the) battery [at]"
        - "<ask> [me] how much (battery | charge | power) (you have | is) [left]"
      zh:
        - "[<ask>][电池][还](有|剩[下|余])(多少|几格|百分之(多少|几))[的](电|电量)[了][呢]"
        - "(电|电量|电池)[还]能(用|撑|跑|坚持)多久"
        - "还有电(吗|么|没[有])"
        - "有没有电"
        - "(需要|要不要|用不用)充电[吗]"
        - "[是不是][快]没电了吗"
        - "[<ask>][你的][当前|目前|剩余][的]((电量|电池[电量])[状态|情况][<how_full>]|电 {cost=2} <how_full>)[了][呢]"

  get_current_time:
    description: Say the date and time.
    read_only: true
    examples: {en: [what time is it], zh: [现在几点了]}
    say:
      en:
        - "what (time | day | date) is it [today]"
        - "<ask> [me] ([the] [current] (time | date) [today] | today's date | what (time | day) it is)"
        - "what day is today"
        - "(do you have | have you got | got) the time"
        - "what time (do you have | have you got | do you make it)"
        - "how late is it"
        - "[current] time {cost=1}"
      zh:
        - "[<ask>][是](几点[钟]|什么时间|什么时候 {cost=2}|几时)[了][呢|吗]"
        - "[<ask>][当前|目前][的](时间|日期)[是(多少|什么|几点)]"
        - "报[个]时"
        - "[<ask>]今天[是](几号|几月几(号|日)|(星期|周|礼拜)几|什么日子)[了][呢]"

  get_system_info:
    description: Describe the robot's computer.
    read_only: true
    examples: {en: [show system info], zh: [查看系统信息]}
    say:
      en:
        - "[<ask> [me] | how's | how is] [the | your] (system (info | information | status | details | specs | load | doing | version | stats | health | report | diagnostics) | diagnostics | (os | software) version | (cpu | memory | ram | disk) (usage | load | temperature | info | status) | hardware [info] | specs)"
        - "what (system | hardware | computer | os | operating system | cpu | processor) (are you (running | using) [on] | do you (have | use | run) [on])"
        - "how much (memory | ram) (do you have | are you using | is (free | used))"
      zh:
        - "[你的|你用的][操作]系统是什么[版本]"
        - "[<ask>][你的][当前][的](系统[的](信息|状态|情况|版本|配置|负载|运行)[信息|情况|状态|号]|(硬件|设备)(信息|配置)|(cpu|内存|磁盘|处理器)[的](占用[率]|使用率|温度|使用情况|信息|用了|[还]剩))[[是]多少|是什么|怎么样|如何][呢]"

  calculator:
    description: Work out an arithmetic expression.
    read_only: true
    slots:
      expression: {type: text, required: true}
    examples: {en: [what is 12 times 34], zh: ["计算 123 * 456"]}
    say:
      en:
        - "(<ask> [me] [what] | calculate | compute | evaluate | work out | solve | how much is | what does) [,] {sum:expression} [is | equal | equals | make | =]"
        - "{sum:expression} [is | equals | =] [what | how much]"
        - "{spoken_sum:expression}"
      zh:
        - "(计算|算|算算|算一算|算下|求|<ask>)[,]{sum:expression}[[等于|是|得|=][多少|几]|的(结果|值)][呢]"
        - "{sum:expression}[[等于|是|得|=][多少|几]][呢]"

  find_object:
    description: Say where an object was last seen.
    read_only: true
    slots:
      object: {type: object, required: true}
      color: {type: color}
    examples: {en: [where is the cup], zh: [杯子在哪儿]}
    say:
      en:
        - "(where (is | are) | where's | (what | which) room is) {object} [at | in | located]"
        - "<ask> [me] where {object} (is | are)"
        - "(have you seen | did you see | where did (you [last] see | (i | you) (put | leave)) | where can i find | do you see) {object} [anywhere]"
        - "where did {object} (go | get to | end up)"
        - "where (might | could | would) {object} be"
        - "where has {object} (gone | got to)"
        - "is there {object}"
        - "is {object} <at> {place:from}"
      zh:
        - "[<ask>]{object}[是|被][放|搁|跑][在|到|去](哪[儿|里|边]|什么(地方|位置)|哪个(房间|地方))[去][了][呢|吗]"
        - "{object}呢 {+apart}"
        - "[在]哪[儿|里](有|能找到|可以找到){object}"
        - "[<ask>]{object}的位置[在哪[儿|里]]"
        - "[有没有](看到|看见|见过|见到)[过]{object}[了](吗|没[有]|么)"
        - "有没有(看到|看见|见过|见到){object}"
        - "{object}在{place:from}吗"
        - "{place:from}有(没有{object}|{object}吗)"
