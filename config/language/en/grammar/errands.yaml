# Looking, people, messages and cries for help.

listeners: "{listener:place} <another_listener*>"
another_listener: "and {listener:place}"
listener: >-
  [the | my | our] <resident_name> | (him | her | them) {word=person}
  | (everyone | everybody | each person | (anyone | anybody | whoever | everyone | everybody) (you (see | find | meet) | (is | who is | who's) there | there)) [in the house | at home] {word=everyone}
see: >-
  [go [and | to]] (see | look | check | find out | go see | (have | take) a look [at] | (look | check) (to | and) see | look (at | around and see)) {+looks}
tell_me_what: "[(come [back] | return) [and]] (tell me | let me know | report [back]) {+to_me} | do you know | show me"
inquire: "<see> | <tell_me_what>"
seen_at: "[sitting | lying | standing | left] (on | in | at | by | on top of | inside) {place:location} | (there | (on | in) it) {there:location} | (in the (house | flat | apartment | home) | at home | in (all | total))"
any_things: "{things:object} | things | objects | items"
tell_me: >-
  [(come [back] | return | get back) [here | to me] (and | to)] (tell me | let me know | report [back] [to me] | get back to me {cost=-1} | bring [me] [back] (the | his | her | their) (answer | reply) [back] [to me] {cost=-1})
  [what you (see | saw | find | found) [there] | about it | the result | what's there | (if | whether) (it's | it is | he's | she's | there is one | there's one | you (found | saw | find | see) (it | one)) [there | anywhere]] [when you're back | when you get back] {act=tell_me} {cost=-0.5}
go_and_check: "[go [and]] (check | see | find out | (have | take) a look) {+apart} {cost=2}"
guide: "(guide | lead | escort | take | walk | show | bring) {listeners:listener} [back | the way] to {place:location} {act=guide} {cost=-1}"

# A message ends before one of these, and begins with none of the next.
after_message: "<end> | , | <and> | <then> | to <listener> | (in | at) [the] <place_name> <end> | if | wherever | when | whenever"
not_in_question: ", | (and | then) (bring | fetch | get | give | take | tell | come | go | if | then | let | report | count)"
not_message: >-
  me | us | my name | (that | it) (again | one more | once more) | again | something | anything | stop | what you | if there | the (time | date) | <half_of_day> <end> | (a | p) , m | am | pm | o'clock | <when> | <delay>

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

# A cry counts anywhere in a short sentence. One of the weaker kind must be a phrase by itself.
in_trouble: >-
  (i | i've | he | he's | she | she's | someone | somebody | someone's | <resident_name> | husband | wife | mother | father | mum | mom | dad | grandma | grandpa | <person_name>) [has | have] [just | suddenly]
cry: >-
  (call | get | phone | ring | send | need) [for] (an ambulance | the (ambulance | fire brigade | fire department | paramedics) | emergency services | 911) | call for help
  | <in_trouble> (fallen | fell (over | down | off | in | on | out) | had a (fall | heart attack | stroke) | collapsed | fainted | passed out | (slipped | fell) (and | in | on) | (broken | broke) (my | his | her) (leg | hip | arm) | stopped breathing)
  | (i'm | <in_trouble> [is | am]) (not breathing | unconscious | unresponsive | bleeding | choking | having a (heart attack | stroke | seizure) | (lying | down) on the floor)
  | <in_trouble> (isn't (breathing | responding | moving) | (can't | cannot) (breathe | get up (, | <end> | off | from the floor)) | won't wake up) | and (can't | cannot) (get up | move)
  | chest (pain | pains) | my chest (hurts | is (tight | hurting))
  | (there's | there is) [a lot of] (a fire | smoke) | (house | flat | stove | pan | something | <place_name>) (is | has) (on fire | burning | caught fire | full of smoke) | something's (on fire | burning) | smoke (coming | everywhere)
  | (smell | smells) [of | like] (gas | smoke) | gas leak | gas is leaking
cry_alone: >-
  (help (me | us | [,] help | [,] help [,] help) | (somebody | someone | anybody | please) help [me | us] | (i | we) need (help | a doctor) | sos | mayday | it's an emergency
  | (call | get) (help | a doctor | the police | 999 | 112) | <in_trouble> fell | fire [fire]) (, | <end>)
not_cry: >-
  yesterday | ago | last (night | week | month | year | time | winter) | once | said | says | shouted | movie | film | song | story | news | joke | if | what | how | when | where | why | kidding | joking
  | never | didn't | no one | nobody | almost | nearly | asleep | in love | behind | drill | my card | don't | do not | should i | remind | laughing
