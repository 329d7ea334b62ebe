# Things, places and directions.

color: "<color_name>[颜色|色]"
classifier: 个|只|瓶|杯|块|盒|颗|粒|片|件|把|台|张|支|罐|包|袋|本|条|份
modifier: >-
  (那|这)[一][<classifier>]|{count}<classifier>|(个|瓶|杯|块|盒|颗|片) {cost=1}|[一](点[儿]|些) {cost=0.5}|几<classifier> {+plural} {+hint} {cost=1}|<color>[的]|小|电视[机][的]
  |我[的] {+mine} {cost=0.5}|<person_name>的|[家里[的]](所有|全部)[的] {+every}|每[一]<classifier> {+every}|<pick>|<exception>[的] {+every}|(其他|其它|剩下|其余)[的] {+every}|(那|这)些 {+every}|另[外]一<classifier> {+other}
  |[放在|在|位于|摆在|搁在]{place:from}[放着|摆着][的] {cost=0.5}|(地上|地板上|地面上)[的]|(前面|面前|眼前)[的]|[你](手(里|上|中)[拿着|拿|抓着]|拿着|抓着|夹着)的|(滚动|滚着|在滚|会动)的|刚才[的|那个]
thing: >-
  <modifier*><object_name>|<modifier*><color>(的|那个|的那个) {cost=1}|<color> {cost=3}
  |(它|他 {+he} {cost=1}|它们|那个|这个|[那个|这个]东西|那玩意[儿]|[你](手(里|上|中)[拿着|拿|抓着]|拿着|抓着|夹着|爪子(里|上))的[那个][东西]|另[外]一个 {+other}|([两个]都要|两个都|全部) {+every} {cost=-1.5}) {cost=0.5}
  |{place:from}(的[那个]|那个)[东西] {cost=2}|(我的 {+mine}|<person_name>的) {cost=2}|<modifier*><tag_name>[东西] {cost=1}
  |[点[儿]|些|个](东西|什么)(喝 {tag_name=drink}|吃 {tag_name=food})|<modifier*>(解渴的 {tag_name=drink}|能喝的 {tag_name=drink}|能吃的 {tag_name=food})[东西]
  |<modifier*>(东西|物品|物体) {object_name=*} {+plural} [<exception>] {cost=1}|<pick>(那个|一个) {object_name=*}|{place:from}有(什么|啥) {object_name=*} {+plural} {cost=2}
  |<modifier*><unknown>
thing_joint: "[,](或|或者|或是) {+either}|[,](和|跟|与|及|以及|还有|连同|同|、)|, {+loose} {cost=1}|{+loose} {cost=4}"

locative: >-
  [的](上|上面|上边|上头|里|里面|里边|里头|内|中|旁|旁边|边|边上|附近|跟前|前面|前边|面前|处|位置|台面[上]|台子上|柜台[上]|灶台[上]|中间|正前方|前方|边儿[上]|旁儿|一侧|一旁)|(那|这)[儿|里|边|头|块[儿]]|那一带|周围|那个(位置|地方)
named_place: >-
  [{room:within}[里|里面][的]][那个|那张|这个|这张|我的|我|你的|你自己的|[我|咱][们]家[里][的]]<place_name>[<locative>][那[儿|里|边]]|<furniture_name>前|<place_name>[的]门口 {cost=-0.5}
place: >-
  <named_place>|(我[的](这[儿|里|边]|身边|面前|旁边|跟前|身旁|手(上|里|边)|位置|前面)|[我的]托盘[上|里]) {place_name=user}|(这[儿|里|边]|原地|此处) {word=here}|(那[儿|里|边]|那个地方) {word=there}
  |(原处|原位|老地方|原来的(地方|位置)) {word=origin}|((刚才|刚刚|之前)[所在|待|呆|站|在][的][那个](地方|位置|房间|点)|上一个(地方|位置|房间)) {word=back}|(他|她)[那[儿|里|边]] {word=person} {cost=1}|<every_place>|[离你]最近的房间 {word=nearest_room}
  |((初始|起始|[[最|一]开始]出发|[最|一]开始)[的](位置|地方|点)) {place_name=start} {word=outset}|(现在|目前)[所在|站|待|在][的|这个](位置|地方) {word=outset} {cost=-1}|<unknown>[<locative>]
room: <place_name>
place_joint: "[,](或|或者|或是) {+either}|[,](和|跟|与|及|以及|还有|、)|, {+loose} {cost=1}"
point: >-
  [地图[上][的]][坐标[点]|座标|位置|点|目标点][为|是][,][\(]([(x|横坐标)[坐标|轴][=|等于|为|是|,]]{number:x}[米]([,](y|纵坐标)[坐标|轴][=|等于|为|是|,]|,|逗号|和|{cost=2.5}){number:y}[米])[\)]
  [这个点|那个点|[的|这个|那个](位置|地方|坐标)|点|处|附近|那[儿|里]]

forward: "[正]前[边|面|方|头]"
backward: "[正]后[边|面|方|头]"
left: 左[手][边|面|侧|方]
right: 右[手][边|面|侧|方]
front: "[正]前[边|面|方]|[你]面前|中间"
side: "[你[的]](<left> {side=left}|<right> {side=right}|<front> {side=front})"
toward: "(往|向|朝[着|向]|冲[着])[你[的]]"
rotation: >-
  [<toward>](<left> {direction=left}|<right> {direction=right})|[按|沿|沿着|按照|往|向|朝](顺时针 {direction=right}|(逆时针|反时针) {direction=left})[的][方向]
