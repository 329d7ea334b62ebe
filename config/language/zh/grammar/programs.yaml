# Counts, endless motion, shapes, sets and restrictions.

repeats: "[一共|总共|共|连续|连着]{count:times}(次|遍|回|趟|轮|个来回)"
until: >-
  ((直到|一直到)我(说|喊|叫|让)[你][,](停|停下[来]|停止)[,][为止]|到我(说|喊|叫)停[为止]|我(说|喊|叫)停[你](再|才)停|我不(说|喊|叫|让)[你]停[你]就(别|不要)停) {+until_stop}|((别|不要)停[下[来]]|个不停) {+continuous} {cost=-1}
  |((直到|一直到|到)((碰到|撞到|遇到|走到|到|到达|碰见|看到)(墙[壁|边|根|角]|障碍[物]|东西)|(走不动|不能走|没路|走不了)[了])[为止]|到(墙[壁|边|根|角|跟前|前]|头|尽头|底)[为止]
    |[快](碰到|遇到|走到|撞到|到)(墙[壁|边]|障碍[物])[了](为止|(就|再)停[下[来]]) {cost=-2}|走到走不动[了][为止]) {+until_obstacle}
program_lead: "(我不(说|喊|叫|让)[你]停[,][你]就|在我(说|喊|叫)停之前[,]) {+until_stop}|(一直|一路 {cost=1}|持续|不停[地|的]|不断[地]|连续|反复) {+continuous} {cost=0.5}|(除了|除){excepted:except}[以外|之外|外][,][其他|其它|别|剩下|其余][的]|(每到一个[房间|地方]|在每个房间[里]) {+in_each}"
program_tail: >-
  <repeats>|, {+set_off} <repeats>|[,]<until>|[持续]{duration:lasting} {cost=0.5}|[,](速度[为|是]|以){speed:speed_mps} {cost=1}|[,](除了{excepted:except}[以外|之外|外]|{excepted:except}除外)

shape: >-
  ([<rotation>];[沿[着]|按[照]|绕[着]])(走|画|跑|绕|开|走出|画出|来|沿着|按照|绕着)[<done>][[一]个][小 {side_m=0.5}|大 {side_m=1.5}]<shape_size><figure>[走][一圈|的路线|看看|{count:times}(遍|圈|次)][[,]<rotation>][[,](边长|(每[一]|一)[条]边[长])[为|是]{distance:side_m}] {act=shape} {cost=-1}
shape_size: >-
  [[边长[为|是]|每[条]边]{distance:side_m}[见方|长][的]|[长]{distance:side_m}[,](宽|乘|x|×){distance:other_side_m}[的] {corners=4}|{number:side_m}(乘|x|×){number:other_side_m}米[的] {corners=4}]
figure: (正方形|方形|四方形|长方形|矩形|方框) {corners=4}|[正|等边]三角形 {corners=3}|[正]五边形 {corners=5}|[正]六边形 {corners=6}|[正]八边形 {corners=8}
diameter: "<distance> {scale=0.5}"
circle_size: "小 {radius_m=0.3}|大 {radius_m=1}|半径[为|是]{distance:radius_m}[的]|直径[为|是]{diameter:radius_m}[的]|{diameter:radius_m}的 {+hint}"
two_places: "{named_place:place}{named_place:place}"
from_to: "从{place}到{place}"
to_and_fro: "(来回|往返|来来回回)[地]"
shuttle: >-
  ([在]{places:location}(之间|中间|两头|两边|{cost=2})[一直 {+continuous}](<to_and_fro>[走|跑|走动|巡逻|移动|溜达]|溜达|[走|跑]{count:times}个来回)
    |({from_to:location}|{two_places:location}[之间|两头])(<to_and_fro>[走|跑]|[走|跑]{count:times}个来回) {cost=-1}|<to_and_fro>于{places:location}之间|[在]{places:location}之间巡逻
    |[前后|前前后后]<to_and_fro>(走|跑|走动|移动|踱步|动)([{distance:distance_m}]|{count:times}(次|趟|遍)[,]每(次|趟){distance:distance_m})|前后(走|走动|移动)[{distance:distance_m}]|左右[<to_and_fro>](走|移动|平移)[{distance:distance_m}] {direction=left}
    |左右[<to_and_fro>](转|转动|摆动)[<by_angle>] {trait=turns} {direction=left}) {act=shuttle} {cost=-1}

exception: "(除了|除){excepted:except}[以外|之外|外]"
excepted: "{exception_member:thing}<another_exception*>"
another_exception: "(和|跟|与|、|还有){exception_member:thing}"
exception_member: "[那个|这个][<color>[的]]<object_name>|<color>[的][那个]|{named_place:from}"
every_place: >-
  [<exception>[的|,]][家里[的]](别的|其余[的]|剩下的|每[一][个|间]|所有[的]|各[个]|全部[的]|其他[的]|其它[的])((房间|屋[子]) {word=rooms}|(地方|地点) {word=places})|(全屋|整个(屋子|房子|家)) {word=rooms}
pick: "[离你]最近的 {+nearest}|[离你]最远的 {+farthest}"

restriction: >-
  {places:location}(就不用[去]|不用去|不要去|别去)[了] {skill=navigate_to} {+not} {+aside}
  |[路上|途中|中途|半路]((别|不要|不许|不准|不能|不可以|不得|禁止|不)((进|进入|走进|进到|经过|路过|穿过|靠近|接近|走 {cost=1}){places:location}[去]|从{places:location}(走|过|经过|穿过[去]))
    |((绕开|避开|远离|躲开|绕过){places:location}|{named_place:location}[以后](别|不要|不许|不准|不能)进[去]) {+aside})
  {skill=navigate_to} {+not} {+keep_out} {cost=-1}
  |((别|不要|不许|不准)(碰|动){things:object}|{things:object}((别|不要|不用|不许|不准)(碰|动|拿|搬)|留着|留下)|(什么|啥)[东西](别|不要)(拿|碰|动)) {skill=grasp_object} {+not} {+aside} {cost=-1}
north: "[正]北[边|面|方]"
northeast: 东北[边|面|方]
east: "[正]东[边|面|方]"
southeast: 东南[边|面|方]
south: "[正]南[边|面|方]"
southwest: 西南[边|面|方]
west: "[正]西[边|面|方]"
northwest: 西北[边|面|方]
compass: >-
  (<north> {compass=north}|<northeast> {compass=northeast}|<east> {compass=east}|<southeast> {compass=southeast}
  |<south> {compass=south}|<southwest> {compass=southwest}|<west> {compass=west}|<northwest> {compass=northwest})[[的]方向]
next_to: "[的](旁边|旁|边上|边|附近|跟前|身边|一起)"
