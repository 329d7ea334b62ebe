# The phrasings of the shipped skills. docs/adding-a-skill.md explains them, and grammar/ holds the <rules>.

navigate_to:
  - "[从{place:via}]<go>{location}[<purpose>]"
  - "[从{place:via}]<go><point>[<purpose>]"
  - "(<heading>[<step>]|<retreat>)(到|至){location}"
  - "{location}(去|过去)[一]趟"
  - "{location}[,](去|过去|走起|去看看) {cost=1.5}"
  - "(找|找到){named_place:location} {cost=1}"
  - "(看看|看望){listeners:location}"
  - "挨个(房间|屋)[看看|去|(转|走)一(圈|遍)] {all_rooms:location}"
  - "(目的地|目标[点|位置]|下一站)[是|为][,]({location}|<point>)"
  - "<toward>{location}[[的]方向]<move>[过去|去|过来|来]"
  - "<toward>我[走|跑|靠](过来|来) {location=user}"
  - "<go>{location}(转|逛|溜达)([一]圈|一下 {cost=-3}) {+hint}"
  - "{location}(走|跑|去)[一]趟"
  - "<toward><point><move>"
  - "(带|领)我[们](去|到|回){location}[去]"
  - "停(在|到|靠在){named_place:location}"
  - "在{named_place:location}(等我|等着[我]|待命|等候|集合|候着|见)"
  - "([走|跑]过来|[走|跑]回来|来(一下|一趟|吧) {+apart}|来找我|靠过来)[<done>] {location=user} {cost=0.5}"
  - "[回去|回来|回|去|返回][给自己](充电|充 {+apart} {cost=1}|充[个|下|一下|会[儿]|点]电) {location=charger}"
  - "回充 {location=charger}"
  - "[走|跑]过去 {there:location}"
  - "([走|跑]回去|返回|原路(返回|(退|走)回[去|来]|回[去|来])) {back:location}"
  - "(巡逻|巡视|巡查|逛|走遍|转遍|检查|查看)[一遍|一下]{every_place:location}[一遍|一圈]"
  - "[<ba>|去|到|在]{every_place:location}(巡逻|巡视|巡查|逛|走|转|去|看|检查)[一](遍|圈|趟|下|次) {cost=-1}"
  - "[在]{every_place:location}(巡逻|巡视|巡)"
  - "([<ba>|在](家里|屋里|屋子)(巡逻|巡视)[一圈|一遍]|(巡逻|巡视)(一圈|一遍)) {all_rooms:location} {cost=1}"
  - "(哪个房间[离你][最]近[,][就]去哪个) {nearest_room:location}"
  - "(从|打)哪[儿|里]来[的][就|还]回哪[儿|里]去 {back:location}"

walk:
  - "[<how_fast>][横着|侧着|直着|倒着](<heading>;<step>)[<how_far>][<how_fast>]"
  - "[<how_fast>]<step><how_far><heading> {cost=3}"
  - "(<heading><step>|前进 {direction=forward}|<retreat> {direction=backward}){count:times}次[,]每次[走]{distance:distance_m} {cost=-1}"
  - "(穿过|沿着|顺着){place:via}<heading><step>{distance:distance_m}"
  - "[<how_fast>]<heading><how_far> {cost=1}"
  - "(向|往|朝)(前 {direction=forward}|后 {direction=backward}) {+apart} {cost=2}"
  - "[<how_fast>](前进|前行|前移|直走|直行|[笔]直着走|走直线)[<done>] {direction=forward} <how_much>"
  - "[<how_fast>]([<toward><backward>]<retreat>|后移|往回(走|退|倒)) {direction=backward} <how_much>"
  - "[<how_fast>](左 {direction=left}|右 {direction=right})(边走|侧走|移|平移|横移|移动|挪|跨)<how_much>"
  - "[<how_fast>]<step>({distance:distance_m}|{duration:duration_s})[<how_fast>] {direction=forward} {+terse} {cost=1}"
  - "[<how_fast>](<toward><backward>(退|倒|撤)[<done>]<how_much>|(退|倒|撤)<how_far>) {direction=backward}"
  - "(<left> {direction=left}|<right> {direction=right})<step><how_far> {cost=1}"
  - "靠(前 {direction=forward}|后 {direction=backward})[<a_bit>]"
  - "[<toward>]<diagonal>(<step>|退)[<how_far>]"
  - "[<how_fast>](走|移动|挪|动)[<a_bit>] {cost=6}"
  - "(一直走 {+continuous}|走<until>) {direction=forward} {cost=1}"
  - "[<how_fast>]<toward><compass>(<step>[<how_far>]|{distance:distance_m} {cost=1})[<how_fast>] {direction=forward}"
  - "[<how_fast>]<toward>{place:toward}[[的]方向]<step><how_far> {direction=forward} {cost=-1}"

turn:
  - "[[<ba>](身体|身子|车头|车身)]([<in_place>];<rotation>)<rotate>[<by_angle>|<a_bit> {+vague}]"
  - "[<in_place>]<rotate><by_angle>[[,]<rotation>] {cost=0.5}"
  - "(转(向|到|往)|面(向|朝))(<left> {direction=left}|<right> {direction=right})[<by_angle>]"
  - "(来|做)[一]个{angle:angle_deg}[的][大](转弯|转身|旋转|掉头)"
  - "<rotation>{angle:angle_deg} {cost=1} {+terse}"
  - "<rotation><rotate>{count:times}次[,]每次[转]{angle:angle_deg} {cost=-1}"
  - "<rotation><step>{angle:angle_deg} {cost=0.5}"
  - "[<in_place>|<rotation>]((掉|调)[个|转|过]头[来|去]|回过(头|身)[来|去]|背过身[去]|转[个|一下]身|转过(身[去|来]|去|来)|(掉|调)转方向) {angle_deg=180} [<by_angle>]"
  - "[<in_place>](<toward><backward>转[身]|后转 {cost=2}) {angle_deg=180}"
  - "[<in_place>]<rotate>[<a_bit>] {cost=6}"
  - "([<in_place>];[<rotation>])(转圈[圈|儿]|打[个]转|转着 {+continuous}) {angle_deg=360}"

walk_circle:
  - "[<rotation>](走|画|跑|绕|兜)[<done>][一个|个|{count:times}个|半个 {angle_deg=180}][<circle_size>](圆[圈|形]|圈[儿|子]|半圆 {angle_deg=180})([[,]<rotation>];[[,]<circle_size>]) {cost=-1}"
  - "[<rotation>](绕[着]|沿[着])[<circle_size>](圆[圈|形]|圈[儿|子])(走|跑)[{count:times}圈] {cost=-1}"

face:
  - "[转身|转过来|转过去](面向|面朝|朝向|转向|对着|正对[着]|面对[着]|看向|看着|对准|转到 {cost=1})({place:location}|我 {location=user}|{one_thing:object} {cost=0.5}|<compass>)[[的]方向]"
  - "(背对[着]|背朝[着]|背向)({place:location}|我 {location=user}|{one_thing:object} {cost=0.5}) {+opposite}"
  - "[脸|头|面]<toward>({named_place:location}|我 {location=user}|<compass>)[[的]方向](转|看|转过(来|去)|站[好])"
  - "([<ba>](脸|头|身子|身体|车头)|掉头|转身)(<toward>|对着|对准)({named_place:location}|我 {location=user}|{one_thing:object} {cost=0.5}|<compass>)"

approach:
  - "(<go>|<toward>){one_thing:object}(<next_to>|那[儿|里|边]|前面|面前|的位置)[去|走[过去]] {cost=0.5}"
  - "<go>(放|有){one_thing:object}的(地方|位置)"
  - "(走到|走向|走近|靠近|接近){one_thing:object} {cost=0.5}"
  - "<toward>{one_thing:object}(走|跑)[过去] {cost=0.5}"

grasp_object:
  - "[<from>]<grasp>{object}[起来]"
  - "([<from>];[<ba>]{object})<grasp>"
  - "<grasp> {cost=2}"

place_object:
  - "([<from>];[[<ba>]{things:object}])[就]<put>[下][<done>][到|在 {+may_be_state}|至|进|回|回到|于|去|入]({location}|<side>)[去|来] {cost=-0.5}"
  - "[[<ba>]{things:object}][就][在{location}|就地]<let_go>"
  - "[在{location}]<let_go>{things:object}"
  - "松手"
  - "撒手"
  - "放手"
  - "(松开|张开|打开)<arm>"
  - "[[<ba>]{things:object}]往(<side>|{location})<put>"
  - "<put>{things:object}(到|在){location}"
  - "[[<ba>]{things:object}](放回[去]|(原来在哪[儿|里]|(从|在|打)哪[儿|里]拿的)[就|还]放[回|到]哪[儿|里][去]) {origin:location}"
  - "((<ba>|给){things:object}(归位|物归原位|放回原来的地方)|物归原位) {origin:location}"
  - "<ba>{things:object}(移|挪|搬|拿)(到|往)<side>"
  - "<ba>{one_thing:object}(跟|和|与){one_thing:beside}<put>[到|在](一起|一块[儿]) {cost=-3}"
  - "[<ba>]{things:object}<put>((进|入){one_thing:beside}[里[面]|中]|(到|在){one_thing:beside}(里|上)[面|边|头])[去] {+stacked} {cost=1}"
  - "(<ba>|让){things:object}(挨着|靠着|贴着){one_thing:beside}<put>"
  - "[[<ba>]{things:object}](<put>|<carry>)[到|在|去]{one_thing:beside}<next_to>[去] {cost=-0.5}"

transport:
  - "([<from>];[<ba>]{object})[给我]<carry>[过去|过来]<deliver_to>"
  - "[<from>]<carry>[上]{object}<deliver_to>"
  - "(往|给|向){named_place:to}(送|拿|搬|运){object}[过去|去]"
  - "((他|她|他们)(要|想要|选|说)(什么|啥|哪个)[,][就]|<ba>(他|她|他们)(要|想要|选)的[东西])([给{listeners:to}]<carry>(什么|啥|哪个|过去|去)|<carry>[过去]给{listeners:to}) {+asked_for}"
  - "给{listeners:to}<carry>[过去|去]{object}[过去|去]"
  - "[<ba>{object}]给{listeners:to}<carry>(过去|去)"
  - "(他|她|他们)(要|想要|选|说)(什么|啥|哪个)[,][就]<carry>(什么|啥|哪个)[过去] {person:to} {+asked_for} {cost=-1}"
  - "<ba>(他|她|他们)(要|想要|选)的[东西]<carry>(过去|去) {person:to} {+asked_for} {cost=-1}"
  - "[<ba>]{object}给{listeners:to} {cost=1}"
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
  - "(我(要|想要|需要|(想|要)(喝|吃|用) {+hint})|来 {cost=4}){object} {to=user} {+wish}"
  - "[<ba>]{object}<carry>(走|开|过去 {there:to}|回去 {origin:to}|去)"

move_arm:
  - "[<ba>]<arm>(<put>|移|移动|伸|转|挪|甩|指|抬|举|转动|伸展)(到|向|往|在|至)<side>[去|来]"
  - "[<ba>]<arm>(往|向|朝)<side>[摆|移|移动|伸|转|挪|放|指|摆动|伸出[去]|伸展|动]"
  - "(往|向|朝)<side>(伸|伸出|移动|摆动|摆|挪|转动)<arm>"
  - "(伸|伸出|移动|摆动)<arm>[(到|向|往)<side>]"

go_home:
  - "[<ba>|让]<arm>((收|缩|折叠|叠|抬|举)(起[来]|回[来|去]|好|了)|收一收|收|放回[去]|归位|复位|归零|回位|回零[位]|回家|还原|回正|回去)[[,](歇|休息)[一]会[儿]|歇歇|休息]"
  - "[<ba>|让]<arm>[收|放|移|恢复|复位](回|回到|到|返回|恢复|归)(home|原点|原位|原处|零位|零点|[初始|起始|默认|原来的|home](位置|位|姿态|姿势|状态))"
  - "([<ba>]<arm>放下[来]|放下<arm>)"
  - "(收回|收起|收好|收|缩回|复位|抬起|折叠|归位)<arm>"
  - "归位"
  - "收臂"

look_for:
  - "[<from>]<search>{object}[在哪[儿|里]]"
  - "[<from>][<ba>]{object}(找出来|找到|找找|找一找|找一下)"
  - "<search> {cost=2}"
  - "<search>{object}[被][放|搁|跑][在|到]哪[儿|里][去]了"
  - "(看看|看一看|看下|看一下|瞧瞧|找找[看]|检查)([{place:from}]有没有{object}|[{place:from}]有{object}(没有|没|吗)|{object}[还]在不在[{place:from}|那[儿|里]]) {+checks}"

follow:
  - "(<chase>|跟){object}[走|跑]|(盯着|对着|朝着){object}追"
  - "<chase>{cost=5}"

circle:
  - "((绕|围|围绕|环绕|沿)[着]{location}|在{named_place:location}(周围|四周|外围)(转|走|绕))[转|走|绕|兜|溜达|跑|开|绕行|转悠][上][{count:times}[整](圈[儿]|周)|[个]圈[圈|儿]|行]"

wait:
  - "[<in_place>|在(这|那)[儿|里|边]|在{named_place:from}](等|等待|等候|停|停留|暂停|停顿|休息|歇|待|呆|站|静止|待命|站着|待着|呆着|等着|站住|缓|愣|不动|稍等|停下[来]|停止|等我|别动|保持不动|保持静止|站着不动)[<done>]{duration_s}"

set_speed:
  - "[走|开|速度][得][放]慢(点[儿]|一点[点|儿]|[一]些|下来)[走 {cost=1}] {change=slower} {cost=1.5}"
  - "(减速|放慢[速度|脚步]|降[低]速[度]|[走得]太快了|(别|不要)[走](那么|这么|太)快|慢慢走 {cost=4})[<a_bit>] {change=slower} {cost=-0.5}"
  - "[走|开|速度][得][加]快(点[儿]|一点[点|儿]|[一]些)[走 {cost=1}] {change=faster} {+apart} {cost=1.5}"
  - "(加速|加快[速度|脚步]|提[高]速[度]|[走得]太慢了)[<a_bit>] {change=faster} {cost=-0.5}"
  - "[恢复|回到|用](正常|原来的|平常的)速度 {change=usual}"
  - "([<ba>]速度(调|改|设|降|提|减|加)(到|成|为)|(减速|加速)到){speed:speed_mps}"

stop:
  - "[紧急|<in_place>|就地|全部|暂时](停|停下[来]|停止|停住|停车|急停|暂停|停一停|停步|停手|刹车|刹住|站住|站定|打住|住手|制动|定住|终止|中止|立定|停在(原地|这[儿|里]|那[儿|里]))[[所有|一切|当前][的](运动|动作|任务|移动|前进|行动|操作|导航|行走|旋转|执行)|[一]会[儿]]"
  - "[站着|待着|呆着|<in_place>|站(那|这)[儿|里]]((别|不要|不许|不准|甭)[再|乱](动|走|跑|转|去|拿|追|继续|过去|过来|往前[走]|前进|弄|做|找|跟)[了]|保持不动) {+closed} {cost=-1}"
  - "(站着|原地)不动"
  - "够了"
  - "可以了"
  - "行了"
  - "(算了|取消[[刚才|当前|这个|所有][的](任务|命令|指令|操作)|掉]|(任务|命令)取消|不用了|不要了|不(去|拿|用去|用拿)了|当我没说|放弃[任务]|作罢) {+cancel}"
  - "(等等|等[一]下|等一等|等[一]会[儿]|稍等[片刻|一会[儿]]|且慢|慢着|等着 {cost=1}|(休息|歇)[一]会[儿]) {+hold} {+closed}"

resume:
  - "(继续|接着)[走|做|干|来|往下(做|走)|执行|干活|工作|运行|完成|去][[刚才|之前|原来|上一个|你][的|那个](任务|动作|事[情]|工作|活[儿])|任务|刚才的[来|做]]"
  - "可以(走|动)了"
  - "恢复[[刚才|之前][的]][任务|执行|运行|运动]"

reset:
  - "[重新](站|爬)起来"
  - "起来 {+apart}"
  - "起立"
  - "起身"
  - "复位"
  - "重置"
  - "重新站好"
  - "恢复站立"

get_pose:
  - "[<ask>][人][目前|当前](在|到|位于|处于|跑[到]|走到|站在)(哪[儿|里|边]|什么(地方|位置)|哪个(房间|位置|地方|屋))[去][了][呢|吗]"
  - "[<ask>][你的][当前|目前|所在][的](位置|坐标|位姿|朝向)[信息][是(什么|多少|哪[儿|里])|在哪[儿|里]][呢] {+apart}"

get_battery_status:
  - "[<ask>][电池][还](有|剩[下|余])(多少|几格|百分之(多少|几))[的](电|电量)[了][呢]"
  - "(电|电量|电池)[还]能(用|撑|跑|坚持)多久"
  - "还有电(吗|么|没[有])"
  - "有没有电"
  - "(需要|要不要|用不用)充电[吗]"
  - "[是不是][快]没电了吗"
  - "[<ask>][你的][当前|目前|剩余][的]((电量|电池[电量])[状态|情况][<how_full>]|电 {cost=2} <how_full>)[了][呢]"

get_current_time:
  - "[<ask>][是](几点[钟]|什么时间|什么时候 {cost=2}|几时)[了][呢|吗]"
  - "[<ask>][当前|目前][的](时间|日期)[是(多少|什么|几点)]"
  - "报[个]时"
  - "[<ask>]今天[是](几号|几月几(号|日)|(星期|周|礼拜)几|什么日子)[了][呢]"

get_system_info:
  - "[你的|你用的][操作]系统是什么[版本]"
  - "[<ask>][你的][当前][的](系统[的](信息|状态|情况|版本|配置|负载|运行)[信息|情况|状态|号]|(硬件|设备)(信息|配置)|(cpu|内存|磁盘|处理器)[的](占用[率]|使用率|温度|使用情况|信息|用了|[还]剩))[[是]多少|是什么|怎么样|如何][呢]"

calculator:
  - "(计算|算|算算|算一算|算下|求|<ask>)[,]{sum:expression}[[等于|是|得|=][多少|几]|的(结果|值)][呢]"
  - "{sum:expression}[[等于|是|得|=][多少|几]][呢]"

find_object:
  - "[<ask>][<ba>]{object}[是|被][放|搁|跑][在|到|去](哪[儿|里|边]|什么(地方|位置)|哪个(房间|地方))[去][了][呢|吗]"
  - "{object}呢 {+apart}"
  - "[在]哪[儿|里](有|能找到|可以找到){object}"
  - "[<ask>]{object}的位置[在哪[儿|里]]"
  - "[有没有](看到|看见|见过|见到)[过]{object}[了](吗|没[有]|么)"
  - "有没有(看到|看见|见过|见到){object}"
  - "{object}在{place:from}吗"
  - "{place:from}有(没有{object}|{object}吗)"

look_around:
  - "(环顾四周|(四处|到处|四下|周围)(看看|看一看|瞧瞧)|看看(四周|周围))"

follow_person:
  - "(跟着|跟随|跟上|跟|跟紧)我[们][走|来]"
  - "跟在我(后面|身后)[走]"

take_picture:
  - "[给{place:from}](拍|照)[[一](张|个)][{place:from}的](照[片]|相[片])"
  - "拍{place:from}[的东西|的照片]"
  - "([<ba>{place:from}]拍下来|(拍|照)一张)"

say:
  - "((说|喊)[一](声|句)|广播|播报|(说|喊) {+on_arrival})<message>"
  - "(跟|对|和|向){listeners:listener}说[[一](声|句)]<message>"
  - "(告诉|通知|提醒|转告|叫|喊|让|请 {cost=-1}){listeners:listener}[一声][说]<message> {+relayed}"
  - "(跟|向|和){listeners:listener}(打[个|声]招呼|问[个|声]好) {text=你好}"
  - "(提醒我|叫我 {cost=3})[<when>|<delay>]<message> {+reminder}"
  - "(叫醒我|叫我起床) {text=起床} {+reminder}"

ask:
  - "(问|问问|询问)({listeners:listener}|{cost=2} {+on_arrival})<question>"

keep_out:
  - "([<from_now_on>][又](可以|能|允许[你])(进|进入){places:location}了|<from_now_on>[又](可以|能)去{places:location}[了]|{named_place:location}[又](可以|能)进[去]了|(解除|取消){named_place:location}的(限制|禁令|规则)) {rule=lift} {cost=-3}"

report:
  - "<inquire>[<seen_at>][上面|里面](有|(放|摆)[着|了])[些](什么|啥|哪些)[东西][呢] {about=objects}"
  - "<inquire>[<seen_at>][能](看到|看见)[了](什么|啥)[东西][了][呢] {about=in_view}"
  - "<inquire>[<seen_at>][一共|总共][有](几|多少)[<classifier>|样]<any_things>[呢] {about=count}"
  - "(数数|数一数|数一下)[<seen_at>][的]<any_things> {about=count} {+looks}"
  - "<tell_me_what>[<seen_at>][还](有没有<any_things>|有<any_things>(吗|么|没有)) {about=objects} {cost=-1}"
  - "<inquire>(哪个|哪些)房间有{things:object} {about=objects}"
  - "<inquire>[<seen_at>][的]([{things:object}]哪[一](个|样)|什么)[{things:object}|东西]最(大 {about=biggest}|小 {about=smallest})[呢]"
  - "<inquire>[<seen_at>]最(大 {about=biggest}|小 {about=smallest})的[{things:object}|东西]是(什么|哪个|啥)[呢]"
  - "<inquire>([<seen_at>](有没有人|有人(吗|么|没有)|有谁|[一共]有(几|多少)[个]人)[在]|谁在(<seen_at>|家))[呢] {about=people}"
  - "(<see>{listeners:location}[还]在不在|<inquire>{listeners:via}[还](在不在<seen_at>|在{place:location}吗)|<inquire>(哪个|哪些|哪间)[房间|屋](有人|没人)) {about=people}"
  - "<tell_me_what>[从这[儿|里]]([到|离]({place:location}|{one_thing:object})[离[这[儿|里]]][还][有](多远|几米|多少米))[呢] {about=distance}"
  - "<tell_me_what>(他|她|他们)(说[了|的是]什么|怎么(说|回答)[的]|的(回答|答案|名字)) {about=answers}"
  - "(<tell_me_what>|数[数])[有](几|多少)[个][人](要|同意|想要|说要|说是|去) {about=tally}"
  - "((刚才|刚刚)[都]((做|干|拿)[了][些](什么|啥)|去[了]哪[儿|里])[了]|上一个任务(是什么|完成了吗|做完了吗)|今天[都](做|干)了[些](什么|啥)) {about=last_task}"
  - "([刚才](为什么|为啥|怎么|干嘛)(停[下[来]]|不走|不动)[了]|[刚才](出什么(事|问题)|怎么)了)[呢] {about=last_stop}"
  - "(再说一(遍|次)|[刚才]说[的]什么|[我]没听清[楚][[,]再说一(遍|次)]|重复刚才的话) {about=last_words} {cost=-1}"

find_person:
  - "(去|到){place:location}找[个]人"
