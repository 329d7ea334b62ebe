# The phrasings of the shipped skills. docs/adding-a-skill.md explains them, and grammar/ holds the <rules>.

navigate_to:
  - "<go> <way> [from {place:via}] <destination>"
  - "<go> <way> [<to>] <point>"
  - "(visit | go see | enter | reach | approach | (swing | stop | drop | go | pass | pop) by | check [on | out] | arrive (at | in)) {location}"
  - "(go | head) {location} {cost=2}"
  - "(finish | end) [up] (at | in | by) {named_place:location}"
  - "(off | over | back | on) [you go] to {location}"
  - "((wait | stand by | hang (out | around)) [for me] | meet me | join me | stay) (in | at | by | near | next to | beside) {named_place:location}"
  - "(take | lead | guide | walk | bring | escort) (me | us) [back | over] to {location}"
  - "i (need | want) you (in | at) {location}"
  - "find {named_place:location} {cost=1}"
  - "(look for | go see | see) {listeners:location}"
  - "(look in | (have | take) a look (in | around | round)) ({every_place:location} | {named_place:location})"
  - "go (from room to room | round | around the house) {all_rooms:location} {cost=1}"
  - "[your] (next stop | [next] destination) [is] [,] {named_place:location}"
  - "(come [on | straight | right] (back [over] | over | closer | this way) | (come | get back | return) {+apart} {cost=1} | come [and | to] (see | find) me | get over here | over here {+apart}) {location=user}"
  - "((go | head | get | return) [back] (to | and | for) | go | go get) <charge> {location=charger}"
  - "<charge> {location=charger}"
  - "(go | head) back [where you [just] (were [before] | came from)] {back:location} {cost=-0.5}"
  - "(patrol | tour | inspect | search {cost=2} | (go | walk | look) (through | around | round) | (do | make) a (round | tour) of) {every_place:location}"
  - "((patrol | tour | (do | make) a (round | tour) of | (go | walk | look) (round | around)) the (house | flat | apartment | rooms) | go on patrol | (do | make) (your | the) rounds) {all_rooms:location} {cost=1}"

walk:
  - "<step> (<heading> ; [[,] <how_far>] ; [<how_fast>])"
  - "(move | come | go | walk | drive | step | scoot | pull) up [by] {distance:distance_m} {direction=forward}"
  - "full speed ahead {direction=forward} {+fast}"
  - "forward march {direction=forward}"
  - "(take | make) {distance:distance_m} <heading>"
  - "(<heading> ; {distance:distance_m}) {+no_verb} {cost=2}"
  - "advance {distance:distance_m} (forward | ahead) {direction=forward}"
  - "(advance {direction=forward} | (reverse | retreat | (back ([it] up | off | away) | backup) {+apart}) {direction=backward}) <how_much>"
  - "(<step> | take) ([by | for] {distance:distance_m} | for {duration:duration_s}) [<how_fast>] {direction=forward} {+terse} {cost=1}"
  - "((forward | forwards | straight ahead) {direction=forward} | (backward | backwards) {direction=backward}) <how_much> {+apart} {+no_verb}"
  - "(back {direction=backward} | (left {direction=left} | right {direction=right})) <a_bit> {cost=3}"
  - "(walk | move | step) [<a_bit> | <how_fast>] {cost=6}"
  - "(walk | move | drive | go | keep going) <until> {direction=forward} {cost=1}"
  - "take a step ([of] {distance:distance_m} ; <heading>) {cost=-1}"
  - "<step> ([to | toward | towards] [the] <compass> ; [[,] <how_far>] ; [<how_fast>]) {direction=forward}"
  - "([to the] <compass> ; {distance:distance_m}) {direction=forward} {cost=2}"
  - "<step> (<toward> {place:toward} ; <how_far>) {direction=forward} {cost=-1}"
  - "<step> (<heading> ; {distance:distance_m} ; <toward> {place:via}) {cost=-1}"
  - "<step> ({distance:distance_m} ; <toward> {any_door:via}) {direction=forward} {cost=-1.5}"
  - "<step> ([<heading>] ; {distance:distance_m} ; (through | past | into | down | along | across | out [of]) {place:via}) {direction=forward} {cost=-1}"

turn:
  - "<rotate> [<in_place>] [around | round] (<rotation> ; [[,] [<a_bit>] <by_angle> | <a_bit> {+vague}]) [<in_place>]"
  - "<rotate> [<in_place>] [around | round] <by_angle> [around | round] [<in_place>]"
  - "(<rotate> back | look) (<rotation> ; [by] {angle:angle_deg})"
  - "(make | take | do) a <rotation> {angle:angle_deg} [turn]"
  - "<rotate> [<a_bit>] {cost=6}"
  - "(make | take | do | hang) (a | an | another) [sharp] [{angle:angle_deg}] <rotation> [turn] [of {angle:angle_deg}]"
  - "(make | take | do | perform) ({angle:angle_deg} | {bare_angle:angle_deg}) [turn | spin | rotation | angle] [<rotation>] [<in_place>]"
  - "[{angle:angle_deg}] <rotation> turn {cost=1}"
  - "(<rotation> ; {angle:angle_deg}) {+no_verb} {cost=2}"
  - "look <rotation>"
  - "<step> (<rotation> ; [by] {angle:angle_deg}) {cost=0.5}"
  - "(spin | twirl | turn | rotate) [in circles | (around | round) and (around | round)] [<in_place>] <until> {angle_deg=360} {cost=1}"
  - "(spin | twirl) <rotation> (once | twice {+twice} | {count:times} times) {angle_deg=360} {cost=-1}"
  - "(spin | twirl) (once | twice {+twice} | {count:times} times) <rotation> {angle_deg=360} {cost=-1}"
  - "((turn | flip | swing | wheel) [yourself] [right | back] (around | round) | turn back | [do an] about (face | turn) | [make | do | pull] [a] u turn) {angle_deg=180} [<rotation>]"
  - "((face | turn [to face]) (the (other | opposite) (way | direction) | backward | backwards)) {angle_deg=180}"
  - "((spin | twirl) [around | round] [once] | (do | give me | give us) a (spin | twirl) | (turn | rotate) [around] once) {angle_deg=360} [<rotation>] [<in_place>]"

walk_circle:
  - "(<step> | make | do {cost=2} | draw | trace) [around | round] [in] ((a | an | one) [full | complete] | (half a | a half) {angle_deg=180} | a quarter [of a] {angle_deg=90}) [<circle_adjective>] ([[going] <rotation>] ; [[,] <circle_size>] ; circle) {cost=-1}"
  - "circle <rotation> [[,] <circle_size>]"
  - "(<step> | make | do | draw | trace) [around | round] [in] (a (semicircle | semi circle) {angle_deg=180} | ({+continuous} | {count:times}) [<circle_adjective>] [<rotation>] circles) ([[going] <rotation>] ; [[,] <circle_size>]) {cost=-1}"

face:
  - "(face [toward | towards] | (turn | rotate | spin | swivel) [yourself] [around | round] ((to | and) (face | look at) | toward | towards | to {cost=1}) | look (at | toward | towards) | point yourself (at | toward | towards)) ({place:location} | {one_thing:object} {cost=0.5} | [the] <compass>)"
  - "((turn | stand with) your back (to | on) | (face | turn) away from) ({place:location} | {one_thing:object} {cost=0.5}) {+opposite}"
  - "(turn | look | point [yourself] | orient yourself) [to the] <compass>"
  - "((turn | rotate) [yourself] [around] (so [that] | until) (you're | you are | you) (facing | face | pointing [at] | looking at) | (orient | aim) yourself (to | at | toward | towards)) ({place:location} | {one_thing:object} {cost=0.5} | [the] <compass>) {cost=-1}"

approach:
  - "(<go> <way> (to | toward | towards | [to] (near | next to | beside | by | close to | closer to | in front of)) | approach) {one_thing:object} {cost=0.5}"
  - "<go> <way> [to] where {one_thing:object} is"

grasp_object:
  - "<grasp> ([up] {object} | {object} [back] up [<source>]) [in your (hand | gripper)]"
  - "(pick up | grab | grasp) {cost=6}"
  - "(hold | keep hold of) {object} (for me | tight)"
  - "(take | bring | carry) {object} (with you | along)"

place_object:
  - "<put> [down | away | back] {things:object} [back] [down | over | up | off | away] (<onto> {location} | <deixis> | <side> {+near_place}) {cost=-0.5}"
  - "<put> {things:object} (down [<side>] | [down] [right] [there | here] where you (are | stand) [standing] | [down] on the (floor | ground) | back {origin:location})"
  - "<put> {things:object} [back] [down] (where (it was [before] | you (found | got) it [from] | it came from | it belongs) | in its (place | spot)) {origin:location} {cost=-1}"
  - "(put | place | set | leave) [down] (on | onto | in | into | inside | on top of) {named_place:location} {cost=1}"
  - "drop {things:object} off"
  - "<let_go> [{things:object}] [<onto> {location} | <deixis> | <side> | on the (floor | ground)]"
  - "let [{things:object}] go"
  - "(place | leave {+hint}) {things:object} {cost=3}"
  - "open (the | your) (gripper | hand | claw)"
  - "(move | shift) {things:object} <side> {+near_place}"
  - "{things:object} (should | can | must | needs to) go <next_to> {one_thing:beside}"
  - "(<put> {things:object} (in | inside [of] | on | on top of) {+at_place} | (<put> | <carry>) {things:object} (to | into | onto)) {one_thing:beside} {+stacked} {cost=1}"
  - "(<put> [down] | <carry>) {things:object} [down | over] (<next_to> {+near_place} {one_thing:beside} | [to] where {one_thing:beside} is) {cost=-0.5}"

transport:
  - "(<bring> | grab | find | take) (me | us) [back | over] {object} [over | here | back] [<source>] {to=user} {+to_me}"
  - "(bring | fetch | get | retrieve) [back | over] {object} [back | over] [<source>] {to=user}"
  - "(hand | pass | send) ({object} over [here] | over {object}) {to=user}"
  - "pass {object} {to=user}"
  - "(bring | send | pass) {object} (my | this) way {to=user}"
  - "<carry> [over | back] {object} <deliver_to> [<source>]"
  - "(take | carry | move | deliver | transport) {object} [away] {cost=4}"
  - "((can | could | may) i (have | get) | i (need | want | would like | (could use | could do with | feel like | fancy) {+hint}) | i'd (like | love) | let me (have | see {+hint}) | gimme) {object} [[over] here] {to=user} {+wish}"
  - "{object} ((needs to | need to | should | has to | have to | must | can) go | goes {+hint}) (to | in | on | into) {to}"
  - "{object} (needs to | should | has to | must | can) go back {origin:to}"
  - "(bring | fetch | get | give | take) ({listeners:to} ; (what | whatever | whichever [one] | the one) (he | she | they) ((asks | ask) for | wants | want | chooses | choose | picks | pick | prefers | would like | says | say)) {+asked_for}"
  - "(bring | fetch | get | take) (what | whatever | whichever [one] | the one) (he | she | they) ((asks | ask) for | wants | want | chooses | choose | picks | pick | prefers | prefer | says | say) (to {listeners:to} | {person:to}) {+asked_for}"
  - "(bring | fetch | get | give | hand | take) {listeners:to} {object}"
  - "(get | fetch) {object} for {listeners:to}"
  - "(come | return) [back] with {object} {to=user}"
  - "((take | carry | return) {object} back [where (it was | you (found | got) it | it came from | it belongs)] | return {object} {cost=1}) {origin:to} {cost=1}"

move_arm:
  - "(move | put | swing | hold | extend | stretch | point | reach | stick | bring | turn | position | raise | shift | rotate) [out] <arm> [out] <side>"
  - "(point | reach [out]) <side> [with <arm>]"
  - "<arm> <side>"
  - "(move | extend | stretch [out]) <arm> [out] {cost=4}"

go_home:
  - "(stow | retract | fold | tuck | park | rest | reset | home | raise | lift | lower | withdraw | pack | relax) ([up | in | away | back] <arm> | <arm> [back] (up | in | away | back))"
  - "(put | pull | bring | move | return | send | get | take) (<arm> (away | down | back [in] | in | [back] home) | (away | back | in) <arm>)"
  - "[put | bring | move | return | send | reset | get | set] <arm> [back] ((to | in | into) [the | its | your] <rest_pose> | home)"
  - "(go | return | move) [back] to [the | your] (home | rest) (position | pose)"

look_for:
  - "<search> {object}"
  - "(search | check | look (in | around | on)) {place:from} for {object}"
  - "((have | take) a look (in | on | at) {place:from} | (check | look in) {every_place:location}) for {object} {+checks} {cost=-1.5}"
  - "(search | check | look [in]) (everywhere | every room | all the rooms) for {object} {cost=-1}"
  - "((see | check | look | find out) [to see] | to see) (if | whether) (you can (find | see | spot) {object} | (there's | there is | there are) {object} [there] | {object} is (there | <at> {place:from})) {+checks}"
  - "(find [out] | see | check) where {object} (is | went)"

follow:
  - "(follow | chase [after | down] | track | pursue | tail | trail | (go | run) after | keep up with | stick (with | to) | shadow | keep (after | behind) | stay (with | behind)) {object} [around | wherever it goes | everywhere | closely | as it rolls]"

circle:
  - "(circle [around | round] | orbit | lap | (<step> | loop) [once] [in a circle] (around | round)) {location} [once | in a circle]"
  - "(do | make | take | walk | run | go) (a | {count:times}) [full] (lap | laps | loop | loops | circle | circles | circuit) (around | round | of) {location}"

wait:
  - "(wait | pause | hold [on | still | [your] position] | hang on | stay [still | put] | stand (still | by) | stop | rest | sleep | idle | freeze | halt | stand | remain | (sit | hang) tight | hang (out | around) | chill | do nothing | keep still | (don't | do not) move) [right] [here | there | <at> {named_place:from} | where you are | in place] [for] {duration_s} [here | there]"
  - "give (it | me) {duration_s} {cost=1}"
  - "(take | have) {duration_s} (break | pause | rest)"
  - "(take | have) a (break | pause) (for | of) {duration_s}"

set_speed:
  - "(slow ([it] down | up) | [go | walk | move | drive] (slower | more slowly) | (reduce | lower | decrease) [the | your] speed | ease (off | up) | not (so | that) fast | take it (easy | slow | slower) | (you're | you are) [going] too fast) [<a_bit>] {change=slower} {cost=-0.5}"
  - "(<a_bit> (slower | more slowly) | (go | walk | move | drive) slowly {cost=2} | slowly {cost=4} | [that's] too fast) {change=slower} {cost=-0.5}"
  - "(speed [it] up | [go | walk | move | drive] [<a_bit>] (faster | quicker | more quickly) | (increase | raise) [the | your] speed | pick up the pace | [(you're | you are) [going]] too slow | hurry [up] {+apart} {cost=0.4}) [<a_bit>] {change=faster} {cost=-0.5}"
  - "[go | back | return] [back] [to | at] [your] (normal | usual | regular | full) (speed | pace) [again] {change=usual}"
  - "((slow down | speed up) to | (set | change) [the | your] speed to | (go | slow) (to | at) {cost=1}) {speed:speed_mps}"

stop:
  - "[emergency | full | e | all] (stop | halt | freeze | brake | brakes | abort | pause | cease | estop | whoa | woah | quit) [it | that | this | everything | all [motion | movement] | [the | this | that] (task | mission | robot)] [[right] (there | here) | where you are | in place]"
  - "(stop | quit | cease) (moving | walking | turning | going | driving | running | spinning | following [it] | doing that | what (you're | you are) doing)"
  - "come to a [full | complete] (stop | halt | standstill)"
  - "(hit | slam on) the brakes"
  - "stand down"
  - "[that's | that is] [far] enough"
  - "no (further | farther | more)"
  - "hold (it | up | still | [your] position | everything | your horses) [[right] there]"
  - "hold [right] there"
  - "(stand | stay | keep | be | sit) still"
  - "(stay | remain) (put | [right | exactly] where you are | [right] here | in place)"
  - "(don't | do not) (move [a muscle | an inch] | budge | go (any (further | farther) | anywhere) | do (that | it | anything)) {+closed}"
  - "cut it out"
  - "(not | don't take) (another | one more) (step | inch) {cost=-2}"
  - "knock it off"
  - "cancel [that | it | this | everything | [the | that | my] [last | current] (task | command | order | plan | request)] {+cancel}"
  - "(never mind | nevermind | forget [about] (it | that) | don't bother | leave it | call it off | belay that) [that] {+cancel}"
  - "(wait [up | here] | hold on | hang on | hold) {+hold} [(a | one) (moment | sec) | a (bit | while) | for a (bit | while | moment) | a (second {duration_s=1} | minute {duration_s=60}) {cost=-0.1}]"
  - "(just a | one) (moment | sec | second {cost=2}) {+hold}"
  - "(stop | pause) for (a (moment | bit | while | sec) | now)"

resume:
  - "(resume | continue | proceed | carry on | go on [then] | keep (going | moving | on) | unpause) [[with] (that | it | [the | your] [last | previous] (task | plan | job | mission) | what you were doing) | [from] where you left off]"
  - "(pick up | continue | carry on | resume) [from] where you (left off | stopped)"
  - "(get | go) back to (work | it | what you were doing)"
  - "finish (the (task | job) | what you were doing)"
  - "as you were"

reset:
  - "reset [yourself]"
  - "(stand | get) [back] up"
  - "[get] [back] (on | to) your feet"
  - "(pick | get | stand) yourself [back] up"
  - "recover"

get_pose:
  - "whereabouts are you"
  - "where [exactly] (are you | you at | are we) [at | located | standing | currently | at the moment]"
  - "(what | which) (room | place) are you in"
  - "<ask> [me] (your [current] (position | location | pose | coordinates | heading | whereabouts) | where you are | (what | which) room (you're | you are) in)"
  - "[your] [current] (position | location | pose) {cost=1}"
  - "(which way | what direction) are you facing"

get_battery_status:
  - "how much (battery [life | power] | charge | power | juice) [(do | have) you (have | got) | is [there] | you got] [left | remaining | remains]"
  - "[<ask> [me] | how's | how is] [the | your] [current | remaining] (battery [level | status | life | percentage | charge | percent] | (charge | power) level) [doing | at | looking | left | like | holding up]"
  - "(is (the | your) battery | are you) [running] (low [on (battery | power | charge)] | out of (battery | power | charge) | ok | okay | full | [fully] charged)"
  - "do you need (to charge | charging | a charge)"
  - "(any | got any) (battery | charge | power | juice) left"
  - "how are you (doing | fixed) (on | for) (battery | power | charge)"
  - "how (long | much longer) will (the | your) battery last"
  - "do you have enough (battery | power | charge)"
  - "how (full | charged) (is (the | your) battery | are you)"
  - "what (percent | percentage | level) is (your | the) battery [at]"
  - "<ask> [me] how much (battery | charge | power) (you have | is) [left]"

get_current_time:
  - "what (time | day | date) is it [today]"
  - "<ask> [me] ([the] [current] (time | date) [today] | today's date | what (time | day) it is)"
  - "what day is today"
  - "(do you have | have you got | got) the time"
  - "what time (do you have | have you got | do you make it)"
  - "how late is it"
  - "[current] time {cost=1}"

get_system_info:
  - "[<ask> [me] | how's | how is] [the | your] (system (info | information | status | details | specs | load | doing | version | stats | health | report | diagnostics) | diagnostics | (os | software) version | (cpu | memory | ram | disk) (usage | load | temperature | info | status) | hardware [info] | specs)"
  - "what (system | hardware | computer | os | operating system | cpu | processor) (are you (running | using) [on] | do you (have | use | run) [on])"
  - "how much (memory | ram) (do you have | are you using | is (free | used))"

calculator:
  - "(<ask> [me] [what] | calculate | compute | evaluate | work out | solve | how much is | what does) [,] {sum:expression} [is | equal | equals | make | =]"
  - "{sum:expression} [is | equals | =] [what | how much]"
  - "{spoken_sum:expression}"

find_object:
  - "(where (is | are) | where's | (what | which) room is) {object} [at | in | located]"
  - "<ask> [me] where {object} (is | are)"
  - "(have you seen | did you see | where did (you [last] see | (i | you) (put | leave)) | where can i find | do you see) {object} [anywhere]"
  - "where did {object} (go | get to | end up)"
  - "where (might | could | would) {object} be"
  - "where has {object} (gone | got to)"
  - "is there {object}"
  - "is {object} <at> {place:from}"

look_around:
  - "(look (around | round) | (have | take) a look (around | round) | scan the room) {+apart} {cost=-0.5}"

follow_person:
  - "(follow | come with | walk with | go with | come along with | stay with | keep up with) (me | us) [around | to {place:via}]"
  - "come along"

take_picture:
  - "(take | snap | get | shoot | send | i'd like | i want) [me] (a | one) (picture | photo | photograph | snapshot | pic) [(of | in) [(what's | the things) on] {place:from} | there | of (it | that | this | the room | what you see)]"
  - "photograph {place:from} | (in | at) {named_place:from} [,] take a (picture | photo)"

say:
  - "(say | announce [that] | call out | shout) <message> [to {listeners:listener} | (in | at) {named_place:listener}] {cost=-1}"
  - "(in | at) {named_place:listener} [,] (say | announce [that]) <message>"
  - "say to {listeners:listener} <message>"
  - "((tell | inform) {listeners:listener} [that | to] <message> | remind {listeners:listener} [that | to] <reminder>) {+relayed}"
  - "let {listeners:listener} know [that] <message> {+relayed}"
  - "(call {listeners:listener} (to | for) | ask {listeners:listener} to) <message> {+relayed} {cost=-1}"
  - "(greet | welcome | say hello to | say hi to) {listeners:listener} {text=hello} {cost=1}"
  - "(remind me [<when> | <delay>] | set (a reminder | an alarm) ([for {clock:at}] ; [<when> | <delay>])) [to | that | about | of] <reminder> [<delay>] {+reminder}"
  - "(wake me [up] | set an alarm [for {clock:at}]) [<delay>] {text=wake up} {+reminder}"
  - "set a timer for {duration:after_s} {text=time is up} {+reminder}"

ask:
  - "(ask | (find out from | check with) {cost=1}) ({listeners:listener} | {cost=2} {+on_arrival}) <question>"
  - "(find out | ask) what {listeners:listener} (wants | needs | would like) {text=what would you like}"

keep_out:
  - "(you (may | can) (go | come) (in | into) | you (may | can) enter) {places:location} (again | from now on) {rule=lift} {cost=-4}"
  - "((you're | you are) allowed [back] (in | into | to (enter | go (in | into | to))) | you may (enter | go (in | into)) {cost=-1}) {places:location} {rule=lift} {cost=-1}"
  - "({named_place:location} is (no longer off limits | open again | allowed again) | (lift | cancel | remove | forget) the (rule | ban) (about | on | for) {places:location}) {rule=lift}"

report:
  - "[<inquire>] (what's | what is | what are | what [things | objects] (are | is) [there] | what's there | what do we have) <seen_at> {about=objects}"
  - "[<inquire>] what (do | can | did) you see [<seen_at> | around you | here | in front of you] {about=in_view}"
  - "(<inquire> what you [can] see | describe what you see) {about=in_view}"
  - "[<inquire>] how many <any_things> [are [there {cost=-1}] | there are | is there | do (we | i | you) (have | see) | can you see | you [can] see] [<seen_at>] {about=count}"
  - "count [the] <any_things> [<seen_at>] {about=count} {+looks}"
  - "(is | are) there {things:object} [<seen_at>] {about=objects}"
  - "(<tell_me_what> (if | whether) (there's | there is | there are) {things:object} [<seen_at>] | [<inquire>] (which | what) (room | rooms) (has | have) {things:object}) {about=objects}"
  - "(is | are) there anything <seen_at> {about=objects}"
  - "[<inquire>] ((which | what) [[of] {things:object} | thing | object | item | one] [<seen_at>] is | what's) [the] ((biggest | largest) {about=biggest} | smallest {about=smallest}) [{things:object} | thing | object | item | one] [<seen_at>] [is]"
  - "<inquire> [what] the ((biggest | largest) {about=biggest} | smallest {about=smallest}) ({things:object} | thing | object | item) [<seen_at>] [is]"
  - "[<inquire>] (who's | who is | is (anyone | anybody | someone) | is there (anyone | anybody | someone) | how many (people | persons) [are [there] | there are | you (saw | see | found)]) [<seen_at> | home | here] {about=people}"
  - "<inquire> (if | whether) ((anyone | anybody | someone | somebody) is | (there's | there is) (anyone | anybody | someone | somebody)) [<seen_at> | home] {about=people}"
  - "(<see> (if | whether) ({listeners:location} is [still] (there | in | home | in (his | her) room) | {listeners:via} is [still] <seen_at>) | is {listeners:via} [still] <seen_at> | count the people [<seen_at>] {+looks}) {about=people}"
  - "[<inquire>] ((which | what) (room | rooms) (has | have) (people | someone | anyone) [in (it | them)] | (which | what) rooms are occupied | where (everyone | everybody) is | where is (everyone | everybody)) {about=people}"
  - "[<tell_me_what>] how far [away] (is [it to] | are you from | to | it is to) ({place:location} | {one_thing:object}) [away | from (here | you)] {about=distance}"
  - "(<tell_me_what> (what (he | she | they) (said | says | say | answered | answers | wants | want) | who (it is | they are) | (his | her | their | the) (answer | answers | name | reply)) | what did (he | she | they) say) {about=answers}"
  - "((<tell_me_what> | count) how many [people | of them] ((said | say) (yes | no) | want (it | one | some | what) | do | of each) | count the (yeses | answers)) {about=tally}"
  - "(what have you done [so far] today | did you finish [that | it] | what did you [just] do | what have you [just] done | what was (your | the) last (task | job) | what were you doing | where did you [just] go | where have you [just] been | what did you [just] (bring | fetch | carry) | what (was the last thing | did) i (asked | told | ask | tell) you to do | what was the last thing you did) [just now | last | before] {about=last_task}"
  - "(why did you stop | what made you stop | why didn't you (go | do (it | that) | finish) | why have you stopped | why aren't you moving | what went wrong | what happened | why did (that | it) fail) {about=last_stop}"
  - "(say (that | it) (again | one more time | once more) | (could | can | would) you repeat that {cost=-2} | what did you [just] say | repeat what you [just] said | pardon [me] | come again | i didn't (catch | hear) that | say again) {about=last_words} {cost=-1}"

find_person:
  - "(find | look for | go to) (someone | somebody | a person | the person) (in | at) {place:location}"
