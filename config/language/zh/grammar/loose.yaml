# en/grammar/loose.yaml explains the rules.

guessed_request: >-
  [<from>][<ba>]{things:object}[给我]<stand_in>((到|进|去|回|至|在){places:to}[去|来]|<to_me> {to=user}) {skill=transport}
  |<stand_in>(到|去|进|回){places:location}[去|来] {skill=navigate_to} {cost=2}
  |[<ba>]{things:object}(<carry>|<put>){named_place:to} {skill=transport} {cost=2}
  |<heading><stand_in><how_far> {skill=walk}
not_stand_in: <goal_word>|,|<and>|<then>|<veto>|从|的|了|是|我|你|他|她|不
run_on: "{cost=3}"
because: 因为|免得

role_word: <goal_word>|从|在
of: 之
article: 那个|这个
goal_word: 到|去|往|至|进|给
definite: 的
not_description: <ba>|给
new_phrase: (<carry>|<put>)(到|在|去|来|过来|给)
phrase_edge: <role_word>|,|<end>|<and>|<then>|<ba>|<cue>
addressee: 你|您|请|帮|麻烦|给我|<address>
third_party: 他|她|妈|爸|爷|奶|老师|<resident_name>|<person_name>|让|叫|催|要我
with_speaker: 跟[着|紧]我
lead_end: 的|就|了|先|再
direct_request: 帮我|麻烦你|请你

subordinator: 除非|直到|如果|要是|假如|等到
limiting_word: >-
  <subordinator>|只|除了|之前|以前|之后|以后|的时候|等[我|他|她|会]|过[一]会|一会[儿]|次|遍|每|一半|点钟|早上|中午|下午|晚上|天黑|天亮|饭后|经过|绕过|绕开|不|没
