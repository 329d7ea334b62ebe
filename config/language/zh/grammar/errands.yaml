# Looking, people, messages and cries for help.

listeners: "{listener:place}<another_listener*>"
another_listener: "(和|跟|、|{cost=1}){listener:place}"
listener: "[<place_name>[里]的]<resident_name>|(他|她|他们|她们|谁 {cost=2}) {word=person}|(大家|每个人|所有人|家里人) {word=everyone}"
see: "(看看|看一看|看一下|看下|看一眼|瞅一眼|瞧一眼|确认|瞧瞧|瞅瞅|查看|检查|数数|数一数|数一下) {+looks}"
tell_me_what: "[回来|过来](告诉我|跟我说[一声]|汇报) {+to_me}|[知道|请问]"
inquire: "<see>|<tell_me_what>"
seen_at: "[在]{place:location}|[在](家里|屋里|家中|咱[们]家[里]|我[们]家[里])|[一共|总共]"
any_things: "{things:object}|东西|物品"
tell_me: "([看完|问完][回来|过来|回头](告诉我|(跟|和|对)我(说|讲)[一声]|给我[个](信[儿]|回话)|把(他|她|他们)的(回答|答案)告诉我|给我说[一声] {cost=-2}|[向我|跟我](汇报|报告))|(回来|过来)说[一声])[结果|情况|答案|[你]看到了什么] {act=tell_me}"
go_and_check: "去(看看|看一看|看|确认|瞧瞧) {+apart} {cost=1}"
guide: "(带|领|引导|带领|陪)[着]{listeners:listener}(去|到|回){place:location} {act=guide} {cost=-1}"

after_message: "<end>|,|然后|接着|再|回来|并"
not_in_question: ",|的话|就|然后|回来告诉"
not_message: 我[们][的名字]<end>|什么|啥|得|的|话<end>|停|错了|反了|完|不定|实话|说|一遍|一下<end>|[一]声<end>|吧|<when>|<delay>

agreeing: "[,][<filler>[,]](<yes>|[我](想|要|吃|喝|有|饿|渴|去|来|愿意|需要)|有点|好啊|嗯)"
declining: "[,][<filler>[,]][我][还|都|什么都](不|没|别|甭|算了|用不着)"
any_answer: "<agreeing>|<declining>"
well: "[我|他|她](没事[儿]|没关系|很好|好着呢|不要紧|不用|不需要)[帮忙|帮助|报警][了|的]|不|不是|不要|没有|误会|误报|开玩笑[的]|说着玩[的]|算了|谢谢[你]"
all_is_well: "[,]<well><more_well*>[,]<end>"
more_well: "[,]<well>"
unwanted: 不|别|没|甭
thing_in_answer: "{answer_thing:object}"
answer_thing: "{named_thing:thing}"
named_thing: "[<color>[的]]<object_name>"

# A cry counts anywhere in a short sentence. One of the weaker kind must be a phrase by itself.
in_trouble: "<resident_name>|<person_name>|爷爷|奶奶|爸|妈|姥姥|姥爷|外公|外婆|老伴[儿]|孩子|老人|我|他|她|人"
cry: >-
  救命|救救|快救人|快来人|快报警|快叫人|(叫|喊)救护车|打(120|119|急救电话)
  |(晕倒|昏倒|晕过去|昏过去|摔倒|跌倒|滑倒|昏迷)(了|啦|在)|摔了[一]跤|摔下来了|(爬|站)不起来了|叫不醒|没[有](呼吸|反应|心跳)了|流[了]好多血|心脏病[又](犯|发作)|中风了|噎住了|抽搐
  |<in_trouble>(起不来|动不了|快不行)了|喘不(上|过)[来]气|(不能|没法|无法)呼吸|(胸口|心口|心脏)[好|很|特别](疼|痛)
  |(着火|起火|失火|冒烟)(了|啦)|(好多|全是|都是)烟(,|<end>|啊)|(煤气|燃气|天然气)[好像](泄漏|漏|味)|漏(煤气|燃气)
cry_alone: "(来人|帮帮我|报警|呼救|求救|叫医生|火灾|<in_trouble>(摔了|不行了|倒下了))(,|<end>)"
not_cry: 昨天|昨晚|前天|上次|上周|上个月|去年|以前|小时候|年轻|听说|他说|她说|新闻|电影|电视|故事|如果|要是|万一|假如|怎么(会|回事|样)|为什么|差点|玩笑|笑得|演习|小心|提醒|吗|恩人|稻草
