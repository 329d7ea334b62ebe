# For sentences that cannot be read word for word. ../../grammar/loose.yaml explains it.

# A <stand_in> is any one word that the grammar has no use for.
guessed_request: >-
  <stand_in> {things:object} [away | back | over] (to | into | onto | in | on | inside) {places:to} {skill=transport}
  | (<carry> | <bring>) {things:object} (in | on | inside) {places:to} {skill=transport} {+hint} {cost=3}
  | <stand_in> [yourself] <way> (to | into) {places:location} {skill=navigate_to}
  | <stand_in> (me | us) {things:object} {to=user} {+to_me} {skill=transport}
  | <stand_in> (<heading> ; <how_far>) {skill=walk} {cost=2} | <stand_in> (<rotation> ; <by_angle>) {skill=turn}
  | (<put> | <carry>) {things:object} [away | down] <stand_in> {places:to} {skill=transport} {cost=2}
not_stand_in: <goal_word> | , | <and> | <then> | <but> | <or> | <veto> | from | of | the | a | an | is | are | i | you | it
run_on: "{cost=9}"  # a second command, with no pause or joining word
because: because | cause | since | so

# These say what part the next words play, so they are best passed over together with those words.
role_word: >-
  <goal_word> | from | off | out of | in | on | at | inside | near | by | beside | next to | under | underneath | below | beneath | above | behind
  | between | against | opposite | across | through | past | along | with | for
of: of
article: the | a | an | my | your | some
goal_word: to | into | onto | toward | towards
# A description stands for a place or an object: "the room where I cook".
definite: the | my | our | your | that | what | whatever | where | wherever | something | somewhere | someplace | anything
not_description: me | us | it | them | up | down | back | over | here | there | <cue> | <direction>  # it begins with none of these
new_phrase: (to | into | onto | on) (the | my | your | where | me)  # it more likely ends before these
# A phrase ends before these.
phrase_edge: <role_word> | <distance> | <angle> | <cue> | <direct_request> | , | <end> | <and> | <then> | <but> | <or> | so | because | that | which | where | if | when | back | over | here | there | up | down
# Words before a command leave it a command if they hold an `addressee`, or end in a `lead_end`.
addressee: you | u | ur | ye | you'd | you'll | your | yourself | ya | please | <address>
third_party: he | she | they | someone | somebody | the | my | mum | mom | dad | grandma | grandpa | <resident_name> | <person_name> | (me | us | you) to
lead_end: and | so | then | now | just
with_speaker: (come | follow | over) (here | to me | with me | me)  # it needs no name
direct_request: (can | could | would | will) (you | u | ya)  # after a report, it is the speaker's own

subordinator: unless | until | till | before | after | when | whenever | once | while | if | as soon as  # passed over only with its clause

# Words that may negate, restrict, count or time an action. A model's plan that has no use for them names them.
limiting_word: >-
  <subordinator> | only | except | twice | thrice | times | every | each | half
  | (at | around | by) (dawn | dusk | noon | midnight | night | sunrise | sunset | bedtime | lunchtime | dinnertime) | soon | eventually | sometime | during
  | in (a | an) (bit | while | minute | moment | second | hour | few) | this (afternoon | evening) | o'clock | via | through | neither | nor | no | hardly | instead | rather
