# The words around and between commands.

# Passed over wherever they stand.
filler: >-
  <hesitation> | hm | hmm | hmmm | mm | mmm | ah | oh | eh | well | like | you know
  | let me (see | think) | let's see | kind of | sort of | basically
  | please | pls | plz | pretty please | kindly | just | simply | maybe | perhaps | possibly | <address>
  | now | right (now | away) | straight away | immediately | at once | asap | as soon as (possible | you can) | promptly
  | on your own | by yourself | automatically | carefully | gently | safely | quietly | directly | (also | too | as well) {+also} | quickly now | pronto | this (instant | second | minute) | in that order | in order | in turn
  | one (by one | at a time | after (the other | another)) | quick as you can | on the double | for now | really | actually {cost=2} | real (quick | fast) | all the way
  | (slowly | slow | [but] (not | don't go) too (fast | quickly) | nice and (slow | slowly | easy) | taking your time | at (low | reduced) speed | at a (crawl | snail's pace | gentle pace) | [very | really] slowly | at [a] (slow | low) (pace | speed)) {+slow}
  | ([very | really] (quickly | fast) | quick | rapidly | swiftly | at (full | top | max | maximum | high) speed
    | as (fast | quickly) as (possible | you can)) {+fast}
  | (for (me | us)) {+for_user} | first {+first} | (again | once more | one more time) {+again} | instead {+instead}
dangling: "(to | toward | towards | into) [the | your] | the | your"  # words that lead nowhere, before a fresh start
hesitation: um | umm | ummm | uh | uhh | uhm | er | erm | err
pet_name: boy | dear | darling | love | sweetie | honey | [my] friend | little one | champ | man | bro | sir | doggy | pup
address: robot | bot | buddy | mate | pal | dude | car 1 | car one | xiaofei | xiao fei | little (guy | robot)

opening: >-
  hey [there] | hi [there] | hello [there] | yo | ok | okay | kay | alright | all right | right , | so | yes | yeah | yep | sure
  | good | great | nice | cool | perfect | fine | good (morning | afternoon | evening | job | boy) | well done
  | excuse me | all (clear | good) | it's (ok | okay | fine | clear | safe) [now] | false alarm | no worries | wake up | attention | hey you | psst | okey dokey | right then | very good | awesome | excellent | pardon me | ok so | here we go | change of (plan | plans) | new (plan | task) | next (up | task) | one more thing | quick (question | favor | favour) | do me a (favor | favour) | chop chop | listen | whatever you do | just so you know | fyi | for your information | (all | i'm | i am) [all] (done | finished) [with (it | that)] , | look , | come on | c'mon | thanks | thank you | <address> | now | anyway | to {cost=3} | by the way | hurry [up] [and]
  | [i'm] sorry to (bother | trouble) you [but] | if you (don't mind | wouldn't mind | can | could | would | please)
  | (when | whenever | if) you (get | have) a (chance | moment | minute | second | sec) | when you can
  | (first of all | firstly | first off | to (start | begin) [with] | step (one | 1)) {+first}

lead: >-
  (can | could | would | will | won't | can't | may | might) (you | u | ya) {+modal} | (can | could | shall) we {+modal} | [do] you (wanna | want to) {+modal}
  | (would | do) you mind {+takes_ing} | take your time {+slow} {+takes_ing} {cost=2} | mind {+takes_ing} | (how | what) about [you | we] {+takes_ing}
  | (do you think | i wonder if | i was wondering if | i'm wondering if | any chance | is there any (chance | way))
    you (can | could | would | might)
  | (are you | would you be) able to | be able to | (is it | would it be) possible [for you] to | (would you | ) care to
  | [would you] be (so kind as | kind enough) to | (be a (dear | pal | good robot) | do me a favor | do me a favour) [,] [and]
  | (i | we) (want | need | would like | am asking) you to | (i'd | we'd) (like | love) you to
  | (i'd | i would) (like | love | appreciate) [it] if you [could | would] | it (would | 'd) be (great | nice | helpful) if you (could | would)
  | (it's | it is) (ok | okay | fine | alright) [for you] to {+permits} | you (should | (can | may) {+permits} | could | must | need to | have to | ought to | gotta) | you'd better | you {cost=1}
  | let's | let us | why don't (you | we) | why not | try [to | and] | (try | start [by] | begin [by] | finish by | keep [on] {+continuous} | continue | (carry | go) on {+continuous} {cost=1}) {+takes_ing}
  | <when> [,] | (<from_now_on> | always) {+from_now} | <exception> , | <repeats> [,] {+leads} | (go ahead | go on | go | run | go over | run along | hurry [up]) and | go ahead | (go | come {cost=3}) {cost=1} | (be sure | make sure | remember | don't forget | proceed) to
  | make sure you | (it's | it is) time to | time to | help me [to] {+for_user} | i said [,] | please do {cost=1}
  | feel free to | (can | could) i (get | ask | trouble) you to | (i | we) (should | need to) have you | (come | go) on [,] | i (want | need) you {+takes_ing}
  | (would | could) you be (a (dear | pal) and | good enough to) | (i was hoping | i hope) you (can | could | would) | what if you | now you (can | may) {+permits} | you (might | may) want to | get ready to {+future} | what i (want | need) is for you to | your (job | task) is to | you can {+due} {+permits} | off you go [,]
not: >-
  (don't | do not | never | not | no need to | you (don't | do not) (need | have) to | you (shouldn't | mustn't | must not | should not)
    | i (don't | do not) (want | need) [you to]) [ever]
  | (instead of | rather than | without {+keep_out} | avoid | skip) {+aside} {+takes_ing} | forget [about] {+aside} {cost=1}

tail: >-
  <filler> {cost=0.5} | [,] (thanks [a lot | so much] | thank you [very much | so much] | thx | cheers | ok | okay | alright)
  | [,] ((will | would | could | can | won't) (you | ya) | if you (can | could | would | don't mind | please) | if possible)
  | [,] (when | whenever) you (can | (get | have) a (chance | moment | minute | second | sec))
  | (anymore | any more | any further | any farther | yet | after all) {+changed}
  | , right [,] <end> {+asks} | with you {cost=2} | [,] (that's (it | all) | chop chop | hurry [up] | yeah | will ya | ta | much appreciated | if it's no trouble | if (that's | it's) (ok | okay | alright))
  | [,] (i don't (mind | care) | [it] doesn't matter) which [one] | [,] (either [one] (is fine | will do) | whichever [you like | is easier] | your (choice | call))
  | [,] (when | once) (you're | you are) (ready | free) | for a (sec | second | moment | minute | bit | while) {+briefly} {cost=3} | [,] come on | [,] (would | will) be (great | nice)
  | (afterwards | afterward | next | last | at the end) {cost=2}
  | [,] and (do it | make it | be) (quick | quickly | fast | snappy | careful | slowly | carefully)

and: and | & | plus | n {cost=3}
then: >-
  [and] (then | next | afterwards | afterward | after (that | this | which) | following that | finally | lastly | last of all
    | later {cost=3} {+future} | second , | secondly | step (two | three | 2 | 3) | last , | [and] end (by | with) {+takes_ing} | third | thirdly | subsequently | from there | at the end | to finish)
  | followed by {+takes_ing} | before {+takes_ing} {cost=0.5} | [and] after doing (that | so)
  | [and] (when | once | after | as soon as) ((you're | you are) [all] (done | finished | through) [with (that | this | it) | there]
    | (you've | you have) (done (that | so | it) | finished | arrived) | you (finish | do) [that] | (that's | that is | it's) (done | finished) | done
    | [you're | you are | you get] there | you arrive [there] | (you have | you've got | you get) it)
  | [and] while (you're | you are) (there | at it) | [and] on (arrival | (the | your) way back)
but: "[and] (but | however)"
or: or | nor
else: "[and | but | or] (otherwise | else | if not | if (there isn't | there's not | you're not | you aren't | you can't | it isn't | it's not | you don't) [one] | if there's none | failing that)"
repair: "<repair_word> <another_repair_word*>"
another_repair_word: "[,] <repair_word>"
repair_word: >-
  [oh | ah | uh | um | er] [,] (no | nope | nah | sorry | oops | whoops | actually | i (mean | meant) [to say] | correction | my (bad | mistake)
  | [or] rather | or (better | maybe) | (i | i'm) (misspoke | sorry) | wrong (room | one | way | direction) | (ignore | forget | cancel | nix) that , {cost=0.5} | hang on [,] no | (scratch | strike) that | make (that | it) | (let's make | change) (that | it) [to] | let's (say | do) | i should say | on second (thought | thoughts) | better yet
  | (no [,] wait | wait [,] no) [, {cost=-3.5}] | [that's] wrong | that's not right | i (changed | 've changed) my mind | change of (plan | plans) | not that [one] ,)

# A clause that says when the others happen, or whether.
subordinate: >-
  after {named_place:location} {skill=navigate_to} {+sooner} {cost=2} | (via | by way of | through) {places:location} {skill=navigate_to} {+sooner}
  | on (the | your) way [over | back] to {places:location} {skill=navigate_to} {+later}
  | (before | prior to) [you] <request> {+later} {+takes_ing}
  | (after | once | when | as soon as) (you [have] | you've) <request> {+sooner} {+takes_past}
  | (after [(you're | you are) done | you finish] | upon) <request> {+sooner} {+takes_ing} | (after having | having) <request> {+sooner} {+takes_past}
  | (once | when | after | as soon as) (you're | you are | you arrive) (in | at) {places:location} {skill=navigate_to} {+sooner}
  | (after | in) {duration:duration_s} {skill=wait} {+sooner} {+delay} | {duration:duration_s} (later | from now) {skill=wait} {+sooner} {+delay} | <when_battery>
  | before (that | this | you do [that] | doing (that | so)) [,] <lead*> <request> {+first} {+takes_ing}
  | if so {act=if} {test=exists} | (if | in case | wherever | whenever {cost=1} | only if | provided [that]) <test> {act=if} | unless <test> {act=if} {+unless}
  | (when | whenever | if | every time | next time) i say [,] <words> {act=teach_routine}
  | (remember | learn | save) [that] [the routine] <name> (means | as) {act=teach_routine} {cost=2}
  | (create | make | define | learn | add | save) a [new] routine (called | named) <words> {act=teach_routine}
test: >-
  (you're | you are) [still | already] [not {+unmet}] [yet | already] <test_place> [yet | already] {test=at}
  | you (aren't [already] | haven't (reached | arrived | got to)) {+unmet} <test_place> [yet | already] {test=at}
  | ((there's | there is | there are | you (see | find | spot | can (see | find)))
    | (there isn't | there aren't | (there's | there is | there are) (no | not) | you (don't | can't | cannot | do not) (see | find)) {+unmet})
    {things:object} [there] {test=exists}
  | {things:object} [is | isn't {+unmet} | is not {+unmet} | 's] [still] (there | <at> {places:location}) {test=exists}
  | it's [not {+unmet}] [still] there {test=exists} | (it is | there is | you do) [,] {test=exists} {cost=2}
  | (you have | you've got | (you don't have | you haven't got) {+unmet}) ({things:object} | something | anything) [in your (hand | hands | gripper)] {test=holding} {cost=1}
  | (you're | you are | (you aren't | you're not | you are not) {+unmet}) [still] (holding | carrying) ({things:object} | something | anything) {test=holding}
  | your (hand | hands | gripper) (is | are) (empty | free) {+unmet} {test=holding}
  | (anyone | anybody | someone | somebody) (is | 's) [there | home | in] {test=anyone} | (there's | there is | you (see | find)) ((anyone | anybody | someone | somebody | a person) | (nobody | no one) {+unmet}) [there | in (it | there) | <at> {place:location}] {test=anyone}
  | (a | the | any) room is (empty {+unmet} | occupied) {test=anyone} | it's empty {+unmet} {test=anyone}
  | (someone's | anyone's | somebody's | anybody's | (nobody | no one) {+unmet} (is | 's) | nobody's {+unmet}) (there | home) {test=anyone}
  | ((he | she | they) (says | say | answers | answer) | the answer is) (yes {said=yes} | no {said=no}) {test=answer} | yes {said=yes} {test=answer}
  | (he | she | they) ((does | do | is | are | agrees | agree | (wants | want | needs | need | would like) (it | one | some | to) | would | has | have) {said=yes} | (doesn't | don't | isn't | aren't | hasn't | haven't | does not | is not | has not) {said=no}) {test=answer}
  | (he | she | they) (wants | want | (asks | ask) for | says | say) {one_thing:object} {test=answer} {cost=1} | <battery_is>
battery_is: >-
  ([the | your] (battery [level] | charge | power) [ever {+from_now}] [is | gets | runs | drops | falls | goes] | [the | your] battery's) {test=battery_below}
    ([running | getting | too] low {percent=20} | ((below | under | less than | lower than | to | down to) | (above | over | more than | higher than) {+unmet}) {number:percent} [% | percent])
  | you (have | 've got) (less than | under | below) {number:percent} (% | percent) [battery | charge | power] [left] {test=battery_below}
  | (you're | you are | you (run | get)) [running] low [on (battery | power | charge)] {percent=20} {test=battery_below}
test_place: "[at | in | near | by] ({places:location} | <point>)"

run: "(do | run | start | begin | execute | perform | go on) [the | a | your] [routine]"
again: >-
  (do | try) (that | it | this | the same [thing] | the following | [it | that] all | all (that | this | of (that | this | it)) | (the | that | this) [whole | same] (thing | lot | sequence | pattern) | both {cost=1}) [again {+more}]
  | (repeat | loop {cost=1}) [that | it | this | the last (one | step | command) | the following | the (whole thing | sequence) | (these | those) [two | three] (steps | moves) | (that | this) (sequence | pattern) | all (that | of that)]
  | (again | once more | one more [time] | [the] same [thing] again | another time) {+more} | (keep | carry on) (doing | repeating) (that | it | this) {+continuous}

# Part of a command: an answer, a correction, or what a shared verb leaves.
fragment: >-
  [it's | it is] {things:object} [(to | onto | into) {places:to}] | {things:object} (on | in) {places:to} {+on} {cost=-3.6}
  | (to | into | onto | towards | toward) {places:to} | from {places:from} | [it's | it is] [in | on | at | by | near | around] {places:place}
  | <point> | [by | for] {distance} | [by] {angle} | [for] {duration} | at {speed} | {number} {cost=1}
  | ([to | on | towards] [the | your] <direction> [side] ; [[by | for] ({distance} | {angle} | {duration})])
  | back [again] {direction=backward} {+retrace} {cost=-0.5} | <rotation> [{angle}] | {angle} <rotation> | the other way {+opposite}

# Said beside a command, and asking for nothing more.
remark: >-
  (i'm | i am | i feel | i'm feeling) [so | really | very | a (bit | little) | too | kind of] (tired | busy | stuck | comfy | working | cooking | watching (tv | television) | in bed | cold | lazy | sleepy | late | sick | ill | waiting | done | home | back | here | exhausted)
  | (i'm | i am) in a (hurry | rush) | i need (you | your help | a hand | it) [there | here] | be careful | careful | come on | [that's] too (far | much | fast | slow | close) | you're low | take your time | no (rush | hurry) | hurry [up]
  | (don't | do not) (drop | spill | break) (it | any | anything) | so [that] (it | you) (doesn't | don't | won't) (spill | drop | break) [it] | (oops | whoops) [,] wrong (thing | one) | (don't | do not) (bump into | hit) anything | watch your step
  | (because | since | cause | so [that] (i | we) can) <aside> | (i | we) (want | need | would like | have) to (watch | sleep | rest | read | work | relax | see | use | change) [<aside>] {+closed}
  | (it's | it is) (late | urgent | time for <aside> | getting <aside>) | (dinner | lunch | breakfast) (is ready | time) | i can't (reach | find) it
  | (someone | somebody) (is here | is knocking | knocked | rang) | (someone's | somebody's) (here | knocking) | the doorbell (rang | is ringing)
  | [your | the] battery (is | looks) [running | getting] low | (you're | you are) [running] low on (battery | power) | that's (it | all)
  | (i'm | i am | it's | it is | we're | we are | i feel) <aside> {+open} {cost=2}
  | (i | we) (need | want) (it | them | that) | (it's | that's) (mine | important) | (wait | stay | stand by | remain | hang (out | around) | park | sit tight) [right] there {cost=-0.5} {+stay} | (wait | stay) [there] for me [there] {+stay} | (greet | meet | welcome) (the | our | my) (guest | guests) {+stay} | keep me company {+stay} | wait for (my | further) (instructions | orders) {+stay} | (stay | stand by) {+stay}
  | (have | take) a look [around] {+stay} | (look | check) around {+stay} | (i'll | i will) (meet | see | join) you there
not_aside: "<veto> | <cue> | kidding | joking | lying | <stop_word>"
