# What is said to the robot without asking it to move.

talk: >-
  <yes><more_yes*> {act=yes} {cost=0.5}|<no><more_no*> {act=no} {cost=2}|(不用[了]|不了|不要[了])[,]谢谢 {act=no} {+polite}
  |(你好|您好|嗨|哈喽|早上好|下午好|晚上好|早安|很高兴(认识|见到)你|请多(关照|指教)) {act=greet} {cost=0.5}|(谢谢[你|您][了]|多谢|辛苦[你]了|干得(好|漂亮)|真棒) {act=thanks} {cost=0.5}
  |<choice> {act=choice}|{named_place:place}在(哪[儿|里]|什么地方)[呢] {act=where_is}|<need> {act=need}|<whereabouts> {act=mention} {cost=2}|<i_am_at> {act=whereabouts} {cost=1}|<lead*>(<about_us>|<lesson>|<agenda>)[吗|呢|了]
yes: 是|是的|对|对的|好|好的|行|可以|没错|确认|确定|要|当然|没问题|嗯嗯|执行|做吧|就这样|正确|(去|拿来|走)吧 {cost=1}
more_yes: "[,]<yes>"
no: 不|不是|不对|不要|不用|不行|别|否|错了|不了|不要了|不用了|不需要[了]
more_no: "[,]<no>"
i_am_at: >-
  (我[人]|人)[现在|这会儿|正|目前|就]([坐|躺|站|待]在|坐|躺){places:place}[做饭|看书|看电视|休息|工作|写作业|学习|吃饭|坐着|躺着|等你][呢|了]
  |我(挪|搬|换|来|走)到{places:place}[来]了

choice: "[要|拿|就](第<digit>个[那个]|(前|头)[一|面那]个 {n=1}|后[一|面那]个 {n=0}|(随便[哪|一]个|随便|哪个都(行|可以)|都(行|可以)|任意一个) {n=1} {cost=-1})"

need: >-
  [我][有点[儿]|有些|好|很|太|真|快|觉得]([口]渴 {tag=drink}|[肚子][有点[儿]|好]饿 {tag=food}|无聊 {tag=toy}|(头[有点|好](疼|痛)|不舒服|感冒|发烧|生病) {tag=medicine})[死|坏][了]
  |我(想|要)(喝[点[儿]|口|杯](水|东西|什么|饮料) {tag=drink}|吃[点[儿]|个](东西|什么|水果|零食) {tag=food})[了]|[我](该|要|得|想)吃药[了] {tag=medicine}|[我]嗓子[好|有点]干 {tag=drink}
whereabouts: >-
  {places:from}有{things:object}|{things:object}[就|好像|应该](在|落在|忘在){places:from}[了|呢]|{things:object}(找不到|不见|丢)了|我找不到{things:object}[了]

about_us: >-
  (我叫|我的名字(是|叫)|我名叫|[你][可以|以后]叫我)<name> {act=tell_name}|我是(<proper_name>|<person_name>) {act=tell_name}
  |[[还](记得|知道)]我[刚才|刚刚|之前][说|说过|告诉你][我][的名字|名字](叫什么[名字]|叫啥[名字]|是谁|是什么|是啥)[来着] {act=ask_name}|[还](记得|知道)我[的名字] {act=ask_name}
  |([现在][正][在](干|做|忙)(什么|啥|嘛|吗)|[在]执行什么[任务]|[当前]任务是什么|要去哪[儿|里]|忙不忙) {act=doing}
  |((能|会|可以)(做|干)[些|点](什么|啥|哪些事[情])[事[情]]|会[些](什么|啥)|有(什么|哪些|啥)(功能|技能|本领|能力|本事)|帮助) {act=abilities}
  |([手(里|上)](拿|抓)[着|的|的是](什么|啥)[东西]|手(里|上)(有|是)(什么|啥|东西)) {act=holding}
  |((能|可以)去(哪[儿|里]|哪些地方)|(知道|认识)(哪些|什么)(地方|地点|房间)|列出[所有]地点) {act=places}
  |(你是谁|你叫什么[名字]|你叫啥|[自我]介绍[自己]|你是什么) {act=who_am_i}
  |([说话]小[点[儿]]声[[一]点[儿]|些]|(声音|音量)[调|放|关](小|低|轻)[[一]点[儿]|些]|[把](声音|音量)调(小|低)[[一]点[儿]]|调低音量|[声音]太(吵|响)了|声音太大了) {act=quieter}
  |([说话]大[点[儿]]声[[一]点[儿]|些]|(声音|音量)[调|放|开]大[[一]点[儿]|些]|[把](声音|音量)调(大|高)[[一]点[儿]]|调高音量|[我]听不(见|清)|声音太小了) {act=louder}
  |(安静[[一]点[儿]|一会[儿]]|闭嘴|(别|不要)(说|说话|吵|出声)[了]) {act=be_quiet}
  |((清空|清除|重置|忘掉)[我们的|刚才的](对话|聊天|记忆|历史|上下文)[记录]|清空|忘(掉|了|记)我的名字) {act=clear}

lesson: >-
  [记住|记一下|记下|记着|以后][,][把|给]<this_place>[,][以后][就]((起|取)[个]名[字]叫[做]|叫|叫做|叫作|(记|标记|保存|存|命名|记录|设|设置|记住)(为|成|作|做))<name> {act=teach_place}
  |(记住|记一下|记下|记着)[,](<this_place>[,][<this_place>|这](是|为|叫)|这是)<name> {act=teach_place}|<this_place>(是|叫)<name>[,](记住[了]|记一下|记下[来]) {act=teach_place} {cost=-2}
  |(管<this_place>叫|(标记|记录|记住|保存)<this_place>[,](名字[就](是|叫)|叫|命名为))<name> {act=teach_place}
  |([记住][,]我[就]在(这[儿|里]|你面前)|记住我的位置) {act=teach_place} {name=user}
  |[记住][,](<resident_name>|<person_name>|<proper_name>|<name>)((平时|一般|通常|平常|经常)[都][待|呆|住]在|住在){place} {act=usual_room}
  |((忘掉|忘记|忘了|删除|删掉|去掉)[地点|流程]<taught_name>|把<taught_name>(忘掉|忘了|删除|删掉|删了)) {act=forget}
  |((学|学会|记住)[了|过](什么|哪些|啥)[东西|地方|地点|流程]|我教[过|了]你(什么|哪些|啥)|(列出|有哪些|有什么)[所有|学过的][的](流程|例程|自定义[的](指令|命令))) {act=taught}
  |((记住|记下|记一下|注册|录入|登记)我的(声音|声纹)[[,]我(是|叫)<name>]|我(是|叫)<name>[,](记住|记下|记一下|注册|录入|登记)我的(声音|声纹)) {act=enrol_voice}
  |((忘掉|忘记|忘了|删除|删掉)(我|<person_name>)的(声音|声纹)|把(我|<person_name>)的(声音|声纹)(忘掉|忘了|删除|删掉|删了)) {act=forget_voice}
  |[记住][,]({things:object}是(我|<person_name>)的|{things:object}是{things:same} {cost=8}) {act=own}
this_place: 这[儿|里|块[儿]]|(这个|当前[的]|现在[的]|[现在](站|所在|待|在)的[这个])(地方|位置|地点|点|房间)|此处
taught_name: "(<routine_name>|<place_name>|<name> {cost=4})[这个(地方|地点|位置|流程|指令)]"

veto: >-
  (别|不要|不用|不必|不许|不准|不能|不想|不去|不需要|甭|禁止|勿|没有|没|不是) {veto=negated}
  |(刚才|刚刚|昨天|昨晚|前天|上次|上周|已经|曾经|以前我|今天早上|去过|到过|来过|拿过[了]<end>|(去|到|走|拿|转|放|送)了[<place_name>|<object_name>][,]<end>|(<place_name>|<object_name>|来|转|米|度)了[,]<end>) {veto=past}
  |((他|她|他们|妈妈|爸爸|老师|别人|有人)[说|让|叫|要]|听说|据说|(如果|要是|假如)我说|意思|这句话|假装|比如) {veto=reported}
  |(明天|后天|下周|下次|待会[儿]|晚点|等会[儿]|改天|今晚|打算|我[要|想|得|会|先|正在|经常|每天|自己](去|走|到|把|拿)) {veto=not_now}
  |(为什么|为啥|怎么|怎样|如何|什么|哪|谁|多少|多远|多久|是不是|有没有|是否|会不会|[你]会) {veto=question}
not_veto: 别忘了|不要忘了|能不能|可不可以|要不|怎么样|(帮|替|给|为|带)我|一会[儿]|别的|特别|分别|识别|没事|那什么|其他|把他
cue: >-
  (<move>|<go>|<step>|<retreat>) {cue=navigate_to} {cue=walk}|<rotate> {cue=turn}|(<carry>|<put>|给我) {cue=transport} {cue=grasp_object} {cue=place_object}
  |<search> {cue=look_for}|<chase> {cue=follow}|绕 {cue=circle}|等 {cue=wait}|<arm> {cue=move_arm}
reordering: 之前|以前|前 ,|前先|先
