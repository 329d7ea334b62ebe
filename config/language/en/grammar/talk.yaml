# What is said to the robot without asking it to move.

talk: >-
  <yes> <more_yes*> {act=yes} {cost=0.5} | <no> <more_no*> {act=no} {cost=2} | no [,] (thanks | thank you) {act=no} {+polite}
  | (hi | hello | hey | good (morning | afternoon | evening) | (nice | pleased) to meet you) [there] {act=greet} {cost=0.5}
  | (thanks [a lot | so much] | thank you [very much | so much] | good (job | boy | robot) | well done) {act=thanks} {cost=0.5}
  | <choice> {act=choice} {cost=2} | (where is | where's) {named_place:place} {act=where_is} | <need> {act=need} | <whereabouts> {act=mention} {cost=2} | <i_am_at> {places:place} {act=whereabouts} | <lead*> (<about_us> | <lesson> | <agenda>)
yes: >-
  yes | yeah | yep | yup | sure | ok | okay | alright | all right | correct | confirm | confirmed | that's (right | correct | it) | exactly | of course | please do
  | do it | go for it | sounds good | affirmative | absolutely | right {cost=4} | go ahead [[,] (thanks | thank you | then)] {+go_on} {cost=-1} | y | uh huh
# After an offer these are a yes too, though some are commands at other times.
consenting: >-
  <yes> [then] | go [on | ahead] [then] | do (it | that | so) | (you may | you can) [do] | fine | good | great | perfect | why not | carry on | proceed | off you go
  | (that's | that is | it's | it is) (fine | good | ok | okay | perfect | what i (meant | want | said)) | that (works | will do) | that'll do | by all means
after_consent: thanks | thank you | it is | i do | if you (would | could | can)
more_yes: "[,] <yes>"
no: no | nope | nah | don't | do not | negative | wrong | that's (wrong | not right) | not (that | now | yet | really) | n
more_no: "[,] <no>"
i_am_at: >-
  (i'm | i am | we're | we are) [sitting | standing | lying | waiting | over | back | out | up | down] <at>
  | (i | i've | i have | we | we've) (moved | gone | come) [over] (to | into) | (you can | you'll | you will) find me <at>

choice: >-
  [the] ((first | former) {n=1} | second {n=2} | third {n=3} | (last | latter) {n=0}) [one]
  | (either | any | whichever) [one] [is fine | will do] {n=1} | [it] doesn't matter {n=1}

need: >-
  (i'm | i am | i feel | i'm (feeling | getting)) [so | really | very | a (bit | little) | kind of | kinda | pretty | quite]
    ((thirsty | parched | dehydrated) {tag=drink} | (hungry | starving | peckish | famished) {tag=food} | bored {tag=toy} | (unwell | not well) {tag=medicine})
  | my (throat | mouth) is [so] dry {tag=drink}
  | (i (have | 've got | got) a (headache | fever | cold) | i (don't | do not) feel (well | good) | my head hurts | (it's | it is) time (for | to take) my (medicine | pills | meds)
    | i (need | have) to take my (medicine | pills | meds)) {tag=medicine}
whereabouts: >-
  (there's | there is | there are | i (left | forgot)) {things:object} | {things:object} (is | are | should be) <at> {places:from} | it's <at> {places:from}
  | i (can't find | lost | have lost) {things:object}

about_us: >-
  (my name is | my name's | i'm called | i am called | you can call me) <name> {act=tell_name}
  | (i'm | i am | this is | call me) (<proper_name> | <person_name>) {act=tell_name}
  | (what's my name | what is my name | who am i | do you (know | remember) (my name | who i am | what my name is) | (say | tell me) my name
    | what did i say my name (was | is) | what am i called | what name did i (give | tell) you) {act=ask_name}
  | (what are you (doing | up to | working on) | what's your (current task | task | status) | are you busy | tell me what you're doing | where are you (going | heading)) {act=doing}
  | (what [else] can you do | what are you (able to do | capable of) | what (are your | can i (say | ask)) [skills | abilities | capabilities] | help | (list | tell me) your (skills | abilities)
    | (tell | show) me what you can do | what (skills | commands) do you (have | know) | how can you help [me]) {act=abilities}
  | (what are you (holding | carrying) | what's in your (hand | gripper) | are you (holding | carrying) (anything | something)) {act=holding}
  | (where can you go | (what | which) (places | rooms) do you know | list [the | your | all] (places | rooms)) {act=places}
  | (who are you | what are you | (what's | what is | tell me) your name | introduce yourself | tell me about yourself) {act=who_am_i}
  | ([speak | talk | be] [<a_bit>] (quieter | softer | more (quietly | softly)) | (turn (the | your) volume | turn it | volume | keep it | keep your voice) down | lower (the | your) (volume | voice) | not so loud | [you're | that's | it's] too loud) {act=quieter}
  | ([speak | talk] [<a_bit>] louder | speak up | (turn (the | your) volume | turn it | volume) up | raise (the | your) (volume | voice) | i can't hear you) {act=louder}
  | (be quiet | quiet | shut up | hush | shush | silence | stop talking) {act=be_quiet}
  | (clear | (clear | forget | reset) (the | our | this) (conversation | chat | history) | clear (history | your memory) | forget my name | start (over | afresh)) {act=clear}

lesson: >-
  (remember | memorize | memorise | learn | save) (that | this | it) [one] [for (next time | the future | later)] {act=remember_that}
  | (remember | save | mark | store | record | label | name | call | learn) <this_place> [as | is] [the] <name> {act=teach_place}
  | (remember [that] [,] <this_place> is [called] | <this_place> is called | [from now on [,]] ((where you are [standing] | this (spot | place | location | position)) is [called] | (this (spot's | place's) called)) {cost=1} | from now on [,] this is [called] | remember [that] [,] (you're | you are | we're | we are) (in | at)) [the] <name> {act=teach_place}
  | ((remember | save | mark) <this_place> as (me | my (place | spot | position) | where i (am | sit)) | (i'm | i am) (right here | in front of you)) {act=teach_place} {name=user}
  | [remember [that]] ([the] <resident_name> | <person_name> | <proper_name>) (is (usually | normally | mostly) | (usually | normally) (sits | stays | is) | lives | sleeps | works) (in | at | on) {place} {act=usual_room}
  | (forget [about] | delete | remove | erase | unlearn) [the] [place | routine] (<routine_name> | <place_name> | <name> {cost=4}) [place | routine] {act=forget}
  | (what have (i taught you | you learned | you learnt) | what did i teach you | (what | which) routines do you (know | have)
    | (list | show [me]) [the | your | my | all] (routines | taught (places | things))) {act=taught}
  | ((remember | learn | enrol | enroll | register | save) my voice [[,] [and] (as | i'm | i am | my name is | this is) <name>]
    | (i'm | i am | my name is | this is) <name> [,] [and] (remember | learn | enrol | enroll | register | save) my voice) {act=enrol_voice}
  | (forget | delete | erase | remove) (my | <person_name>) (voice | voiceprint | voice print) {act=forget_voice}
  | [remember [that]] ({things:object} (is mine | belongs to me) | {things:object} (is | belongs to) <person_name>
    | {things:object} is {things:same}) {act=own}
this_place: "(this | the current | your current | the) (place | spot | location | position | point | room) | this | here | where you are [standing] | where you're standing"

# Words by which a sentence is no command, whatever a model makes of it.
veto: >-
  (don't | not | never | no need | shouldn't | mustn't | cannot | can't | won't | doesn't | avoid | without | no longer) {veto=negated}
  | (yesterday | ago | earlier | last (night | week | time | year) | this morning | already | used to | did | didn't | was | were | went | brought | took | came | had | been
    | (i | you | he | she | we | they) [just | have | has] (walked | turned | moved | picked | grabbed | carried | fetched | dropped | got | found | left | put)) {veto=past}
  | (said | says | saying | told | tells | telling | asked | asks | asking | (wants | wanted | expects | begged | reminded | reminds | nags) (me | us | him | her | them) to | shouted | yelled | yells | wrote | writes | reads | suggested | suggests | heard | according to | if i (say | ask | tell) | the (word | phrase | command) | means | imagine | suppose | pretend) {veto=reported}
  | (tomorrow | tonight | later | next (week | time | year) | someday | i'll | i will | (i'm | i am | we're) (going | gonna | about to)
    | (i | he | she | they) (go | goes | walk | walks | will | usually | always | often | might | should | can)) {veto=not_now}
  | (why | how (do | does | did | would | can | to | far | long | many | much | is) | what | what's | where | where's | when (did | will | do | is) | who | which | whether
    | (is | are) (there | the | it | you | this | that) | (do | does | have | has | should) (you | i) | (does | has | should) (the | it)) {veto=question}
not_veto: (i'm | i am) (asking | telling) you | (can't | won't) you | why (don't you | not) | don't forget | do you (mind | think you) | i was wondering | are you able | is it possible | if you (don't | wouldn't) mind | what about | where (i am | you are)
# Words by which a sentence may be asking for a skill. A model's plan that has none is confirmed first.
cue: >-
  (<go> | <step> | visit | reach | enter | meet | need you | want you | yourself | legs | feet) {cue=navigate_to} {cue=walk} {cue=circle}
  | <rotate> {cue=turn} {cue=circle} | (<bring> | <carry> | <put> | <grasp>) {cue=transport} {cue=grasp_object} {cue=place_object}
  | <search> {cue=look_for} | (follow | chase) {cue=follow} | circle {cue=circle} | (wait | pause) {cue=wait} | <arm> {cue=move_arm}
reordering: before | after | first | once | prior
