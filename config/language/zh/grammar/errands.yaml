# Looking, people, messages and cries for help.

listeners: "{listener:place}<another_listener*>"
another_listener: "(和|跟|、|{cost=1}){listener:place}"
listener: "<resident_name>|(他|她|他们|她们) {word=person}"
see: "(看看|看一看|看一下|看下|看一眼|瞧瞧|瞅瞅|查看|检查|数数|数一数|数一下) {+looks}"
tell_me_what: "[回来|过来](告诉我|跟我说[一声]|汇报) {+to_me}|[知道|请问]"
inquire: "<see>|<tell_me_what>"
seen_at: "[在]{place:location}|[在](家里|屋里|家中)|[一共|总共]"
any_things: "{things:object}|东西|物品"
tell_me: "[回来|过来|回头](告诉我|(跟|和|对)我说[一声]|[向我|跟我](汇报|报告)|说一声)[结果|情况|[你]看到了什么] {act=tell_me}"
guide: "(带|领|引导|带领|陪)[着]{listeners:listener}(去|到|回){place:location} {act=guide} {cost=-1}"

after_message: "<end>|,|然后|接着|再|回来|并"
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

in_trouble: "[我|我家](<resident_name>|<person_name>|爷爷|奶奶|爸[爸]|妈[妈]|姥姥|姥爷|外公|外婆|老伴[儿]|孩子|老人)|我|他|她|有人"
cry: >-
  ((救命|救救我|来人|快来人|快救人|帮帮我)[救命|来人][救命]|[快](报警|(叫|喊|打电话叫)(救护车|医生|人来)|打(120|119|110|急救电话)|呼救|求救)
  |[<in_trouble>][在<place_name>[里]][突然|不小心](晕倒|昏倒|晕过去|昏过去|摔倒|跌倒|滑倒|摔[了一]跤|倒下|昏迷)[在(地上|<place_name>[里])][了][[,](起不来|爬不起来|动不了)[了]]
  |<in_trouble>((起不来|爬不起来|动不了|不行|叫不醒|没[有]呼吸|流[了]好多血|心脏病犯|噎住)了|喘不[上|过][来]气[来][了]|不能呼吸[了]|(胸口|心口|心脏)[好|很](疼|痛))
  |[<place_name>[里]|家里]((着火|起火|失火|冒烟)了|(煤气|燃气|天然气)(泄漏|漏|漏气)了|[我闻到]有(煤气|燃气)味[儿])|我闻到(煤气|燃气)味[儿][了]|着火啦|火灾|煤气泄漏)
  (,|<end>)
not_cry: 昨天|昨晚|前天|上次|上周|去年|以前|听说|他说|她说|电影|电视|故事|如果|要是|万一|假如|怎么|为什么|差点|玩笑|吗
