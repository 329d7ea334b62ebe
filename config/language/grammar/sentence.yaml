# How any sentence is put together. Each language's grammar/ folder supplies the rules that are not defined here.
# docs/adding-a-skill.md explains the notation. Of several readings the one of least cost wins.

sentence: "<steps> [,] <end>"
steps: "{first_step:step} <later_step*>"
later_step: "{next_step:step}"
first_step: "[,] <spoken_opening*> [<joiner> [,] <spoken_opening*>] (<clause> | <part> (<end> | {cost=6}))"
next_step: >-
  ({cost=1} | , {link=pause} | [,] <joiner> [,] | ({cost=1} | , {link=pause}) <hesitation> [,] {+hesitates}) <clause>
  | (, {link=pause} | [,] <joiner> [,]) <part>
spoken_opening: "<opening> [,] | <pet_name> ,"
tail: ", <pet_name> | <program_tail>"

# A yes to an offer.
consent: "[,] <consenting> <more_consent*> [,] <end>"
more_consent: "[,] (<consenting> | <after_consent>)"

joiner: >-
  <and> {link=and} | <then> <another_then*> {link=then} | <but> {link=but} | <or> {link=or}
  | <else> {link=else} | <repair> {link=repair}
another_then: "[,] <then>"

clause: >-
  {cost=1} (<lead_or_negation*> (<request> | <subordinate> | <negation> <ruled_out> {act=fragment}) <tail*>
  | <restriction> | <standing_rule> | <talk> | <remark> {act=remark})
part: "{cost=4} <lead*> <fragment> {act=fragment} <tail*>"
request: >-
  <skill> | [<run>] <routine_name> {act=routine} {cost=-0.5} | <again> {act=again} {+again} | <shape> | <shuttle> | <tell_me> | <go_and_check> {act=go_and_check} | <guide>
  | <unsupported> {act=unsupported}
lead_or_negation: <lead> | <negation>
negation: "<not> {+not} {cost=0.5}"

ruled_out: "{place} {cost=2} | {one_thing:object} {cost=2} | <direction> {cost=2} | <fragment> {cost=6}"

one_thing: "{thing}"
things: "{thing} <another_thing*>"
another_thing: "<thing_joint> {thing}"
places: "{place} <another_place*>"
another_place: "<place_joint> {place}"
direction: >-
  <forward> {direction=forward} | <backward> {direction=backward} | <left> {direction=left} | <right> {direction=right}

operation: "<operator> <operand>"
operand: "<prefix_sign*> <operand_core> <postfix_sign*>"
prefix_sign: "\\( {op=open} | - {op=-}"
postfix_sign: "\\) {op=close} | % {op=/100} | <power>"
operand_core: "{number} | (<root> | √) {op=sqrt} {op=open} ({number} | \\( {number} \\)) {op=close}"
operator: "+ {op=+} | - {op=-} | (* | × | x) {op=*} | (/ | ÷) {op=/} | (^ | * *) {op=**}"
sum: "<operand> <operation> <operation*> | <operand_core> <power> | <root> {op=sqrt} {op=open} {number} {op=close}"

# A place that a verb implies.
there: "{word=there}"
back: "{word=back}"
origin: "{word=origin}"
outset: "{word=outset}"
person: "{word=person}"
# A time within a message is part of it. One that ends a reminder says when to give that.
after_reminder: "<after_message> | <when> | <delay>"
twelve: "{n=12}"
fifteen: "{n=15}"
thirty: "{n=30}"
all_rooms: "{word=rooms}"
nearest_room: "{word=nearest_room}"

# What a sentence that cannot be read still names. The last options keep a word such as "right now" from counting.
mention: >-
  <place_name> | <object_name> | <color_name> | <tag_name> | <direction> | <rotation> | {distance} | {angle} | {duration} | {speed}
  | {number} | <filler> | <then> | <opening>
