# Looking, people, messages and cries for help.

listeners: "{listener:place} <another_listener*>"
another_listener: "and {listener:place}"
listener: "[the | my | our] <resident_name> | (him | her | them) {word=person}"
see: >-
  [go [and | to]] (see | look | check | find out | (have | take) a look [at] | (look | check) (to | and) see | look (at | around and see)) {+looks}
tell_me_what: "[(come [back] | return) and] (tell me | let me know | report [back]) {+to_me} | do you know | show me"
inquire: "<see> | <tell_me_what>"
seen_at: "(on | in | at | by | on top of | inside) {place:location} | there {there:location} | (in the (house | flat | apartment | home) | at home | in (all | total))"
any_things: "{things:object} | things | objects | items"
tell_me: >-
  [(come [back] | return | get back) [here | to me] (and | to)] (tell me | let me know | report [back] [to me]) [what you (see | saw | find | found) [there] | about it | the result] {act=tell_me}
guide: "(guide | lead | escort | take | walk | show | bring) {listeners:listener} [back | the way] to {place:location} {act=guide} {cost=-1}"

# A message ends before one of these, and begins with none of the next.
after_message: "<end> | , | <and> | <then> | <when> | <delay> | to <listener> | (in | at) [the] <place_name> <end>"
not_message: >-
  me | us | my name | (that | it) again | again | something | anything | stop | what you | if there | the (time | date) | <when> | <delay>

# How an answer to the robot's question begins.
agreeing: "[,] [<filler> [,]] (<yes> | please | i (do | am | would | have | will | did | can) | i'd (like | love) | why not | certainly | definitely | gladly | a (little | bit))"
declining: >-
  [,] [<filler> [,]] (<no> | nothing | none | neither | not | never mind | i (don't | do not | haven't | won't | didn't | can't) | i'm (not | fine | good | ok | okay | alright | all right) | i am (not | fine) | maybe later)
any_answer: "<agreeing> | <declining>"
well: >-
  no | nope | (i'm | i am | we're | he's | she's | it's | everything's | everything is) (fine | ok | okay | alright | all right | good) | all (good | is well)
  | no need | false alarm | [i was] (just | only) (kidding | joking | testing) | never mind | (i | we) (don't | do not) [need (any help | help | it)] | thanks | thank you
all_is_well: "[,] <well> <more_well*> [,] <end>"
more_well: "[,] <well>"
unwanted: not | don't | no | never | without | instead of | rather than | hate | enough
thing_in_answer: "{answer_thing:object}"
answer_thing: "{named_thing:thing}"
named_thing: "[<color>] <object_name>"

in_trouble: >-
  (i | he | she | someone | somebody | [my | the] (<resident_name> | husband | wife | mother | father | mum | mom | dad | grandma | grandpa) | <person_name>)
cry: >-
  (help (me | us | [,] help | [,] help [,] help) | (somebody | someone | anybody | please) help [me | us] | (i | we) need (help | a doctor | an ambulance) | sos | mayday
  | (call | get | phone | ring | send) [for] (help | an ambulance | a doctor | the (police | fire brigade | fire department | doctor) | emergency services | 911 | 999 | 112)
  | ((i've | i have | he's | she's | <in_trouble> [has]) (fallen [over | down] | fell [over | down] | collapsed | fainted | passed out | (broken | broke) (my | his | her) (leg | hip | arm)) | i'm (bleeding | choking)
    | <in_trouble> (is not breathing | isn't breathing | is (unconscious | bleeding | choking) | stopped breathing | (can't | cannot) (breathe | get up)))
    [(in | on | down | off | out of) [the] (<place_name> | floor | stairs | bed | shower)] [and [i | he | she] (can't | cannot) (get up | move)]
  | (i'm | i am | i think i'm) having a (heart attack | stroke) | i have (chest pain | chest pains) | my chest hurts
  | fire [fire] | (there's | there is) (a (fire | gas leak) | smoke) [in the <place_name>] | (the (house | flat | stove | <place_name>) is | something's | something is) (on fire | burning) | [i] [can] smell (gas | smoke) | it smells of gas | gas leak | the gas is leaking)
  (, | <end>)
not_cry: >-
  yesterday | ago | last (night | week | year) | said | says | shouted | movie | film | song | story | joke | if | what | how | when | kidding | joking | never | didn't | no one | nobody
