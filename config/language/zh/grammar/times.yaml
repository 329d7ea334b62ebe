# Times of day, delays and standing rules.

clock: >-
  [<half_of_day>](<hour_word>(点|时)[钟|整|半{thirty:minute}|一刻{fifteen:minute}|[过][零]{count:minute}[分]]|{count:hour},{count:minute} {half=24} {cost=-1})
hour_word: "{hour_count:hour}"
hour_count: "<hour>|<numeral>"
half_of_day: "(早上|早晨|上午|清晨|凌晨|早|今早) {half=am}|中午 {half=noon}|(下午|傍晚) {half=pm}|(晚上|夜里|半夜|晚|今晚) {half=night}"
days: >-
  (每天|天天|每日|每) {day=daily}|(明天|明) {day=tomorrow} {day=once}
  |([每个]工作日|[每](周|星期)一(到|至)(周|星期)五) {day=mon} {day=tue} {day=wed} {day=thu} {day=fri}|[每[个]]周末 {day=sat} {day=sun}
  |每[个|逢](周|星期|礼拜)<weekday><another_weekday*>|[这](周|星期|礼拜)<weekday> {day=once}
another_weekday: "[、|和|,][周|星期|礼拜]<weekday>"
weekday: 一 {day=mon}|二 {day=tue}|三 {day=wed}|四 {day=thu}|五 {day=fri}|六 {day=sat}|(日|天) {day=sun}
when: "[<from_now_on>]([{days:days}|今天][的][在|到]{clock:at}[的时候|准时] {cost=3}|{days:days} {cost=6})"
delay: "[过]{duration:after_s}(后|之后|以后)"
from_now_on: "(以后|今后|往后|从今以后|从(现在|今天)(起|开始))[,] {cost=-2}"
hours: "[每天]([从]{clock:begins}(到|至)[第二天]{clock:ends}[之间]|{clock:begins}(以后|之后|后)|(晚上|夜里|夜间) {+at_night})"
standing_rule: >-
  (<from_now_on>[<hours>]|<hours>|永远) {+standing} (别|不要|不许|不准|不能|不可以|禁止)[再](去|进|到|进入){places:location}[去][了] {skill=navigate_to} {+not} {+keep_out} {cost=-1}
  |(不许|不准|禁止)[再]去{places:location} {skill=navigate_to} {+not} {+keep_out} {cost=-1}
when_battery: >-
  ((<from_now_on>[如果|要是|只要|当]|每当|每次|一旦|只要)[你的](电量|电池[电量]|电)[一]<battery_test>[了][的时候|时|的话]
  |[你的](电量|电池[电量]|电)<battery_test>(的时候|时)|[<from_now_on>][你的](电量|电池[电量]|电)[一](低|不足|不够|少)(了|的时候|时) {percent=20} {test=battery_below} {cost=-2}
  |(<from_now_on>[快]没电[了]|[快]没电(的时候|时)|[快]没电了[,]就 {cost=-2}) {percent=20} {test=battery_below}) {act=if} {+standing}
agenda_item: "(提醒|定时任务|定时|闹钟|安排|日程|计划)"
agenda: >-
  ([我][现在][都](有|设了|定了)(什么|哪些|啥)|列出[所有][的]|查看[所有][的]|说说[都][有什么])[我的](<agenda_item>|规则|规矩) {act=agenda}
  |((取消|删除|删掉|去掉)[掉]<which_schedule>|[把]<which_schedule>(取消|删除|删掉|删了|去掉|不要了)[掉]) {act=unschedule}
which_schedule: "[(所有|全部)[的] {+every}|第{count:number}个|那个|这个|(刚才|刚刚)[的|那个] {cost=-1}|[{days:days}]{clock:at}[的|那个]|<name>的]<agenda_item>[{count:number}]"
