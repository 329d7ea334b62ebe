# Verbs and phrases that the skills' phrasings share.

go: >-
  go | head | walk | move | drive | run | come | get | navigate | proceed | travel | return | roll | hurry | rush | pop | nip | scoot | trot
  | step | hop | mosey | hustle | zip | scurry | march | trundle | amble | crawl | shuffle | jog | sprint | race | toddle | wander | make a beeline | find yourself a way | stroll | dash | continue | swing | cruise | relocate | report | advance | (make | find) your way | (take | get | move | bring) yourself
  | (take | make) a (trip | walk) | set off | park [yourself] | stand | sit | position yourself
way: "[on | right | straight] [back] [over | up | down | across | out | off | along | through | on] [back]"
to: to | into | in to | toward | towards | for | inside | in | [to] (near | next to | beside | by | close to | in front of) | to the (front | side) of | at
destination: "<to> {places:location} | <deixis>"
deixis: "{here_or_there:location}"
onto: >-
  onto | on to | into | in to | to | (on | in | at | on top of | atop | upon | inside [of]) {+at_place} | (on | onto | to) the top of
  | ([right] by | near | beside | next to | in front of | with) {+near_place}
deliver_to: "[back] [over | up | down | out | along] ((to [the top of | the inside of] | into | onto | on to | in to | (near | next to) {+near_place} | towards) {places:to} | {here_or_there:to})"
here_or_there: "[right | over] (here {word=here} | there {word=there})"

step: >-
  go | move | walk | drive | head | step | run | roll | proceed | come | scoot | shift | slide | inch | creep | crawl | travel | continue | edge
  | shuffle | strafe | sidestep | side step | nudge | trot | march | carry on | scooch | budge | hop | skootch | jog | ease | pull | (dash | sprint | race | charge | rush | zoom) {+fast}
toward: toward | towards | in the direction of
any_door: "[the | that | this] (door | doorway | entry | entryway) {word=door} {unknown=the door}"  # there are many
heading: "[over | sideways | laterally] [to | toward | towards] [the | your] <direction> [side | sideways] | <diagonal>"
diagonal: >-
  ([diagonally] ; [to the | to your | towards the] ((<forward> {direction=forward} | (<backward> | rear) {direction=backward}) <veer> | <veer> <forward> {direction=forward} {cost=2}))
  | (diagonally ; (<forward> {direction=forward} | <backward> {direction=backward}) and <veer>) | diagonally {direction=forward} <veer>
veer: "[to] [the | your] (left {veer=left} | right {veer=right})"
how_far: "[by | for] [a distance of] {distance:distance_m} | [for] {duration:duration_s} | <a_bit> | [by | for] {number:distance_m} {+no_unit} {cost=3}"
how_fast: "(at | with) {speed:speed_mps} | {speed:speed_mps} {cost=1}"
how_much: "([[,] <how_far>] ; [<how_fast>])"

rotate: turn | rotate | (spin | twirl) {+vague} | pivot | swivel | swing | veer | bear | yaw | face | (turn | rotate) (yourself | your body)
in_place: in place | on the spot | where you (are | stand)
by_angle: "[by | through | for | in] [an angle of] {angle:angle_deg} | [by] {bare_angle:angle_deg} {cost=1}"

bring: bring | fetch | get | retrieve | hand | pass | give | deliver | toss | throw | chuck | serve | send | carry | run | bring along
carry: take | carry | move | bring | deliver | transport | transfer | return | get | fetch | run | send | shift | relocate | haul | lug | cart | bring along | walk | hand | pass | give | ferry | drop off | clear
grasp: pick | grasp | grip | hold [onto | on to] | lift | seize | snag | nab | clasp | raise | pick out | clutch | snatch | catch | scoop | (take | get | grab) (hold | ahold) of | (grab | take | collect) {+carry}
put: put | place | set | drop | leave | lay | deposit | stick | pop | rest | stow | store
let_go: release | let go of | drop | put down | set down | lay down | drop off | unhand
search: find | (look | search | hunt | scan | check) [around] for | locate | seek [out] | track down | hunt down | (take | have) a look [around] for | spot | scout [around] for | keep an eye out for | go looking for | try finding | scan around for | look out for | sniff out
arm: "[the | your | that] [robot | robotic | robot's] (arm | arms | manipulator | hand | gripper | claw)"
rest_pose: "(home | rest | resting | default | neutral | initial | original | starting | start | stowed | zero) [position | pose]"
charge: "(charge | recharge | dock | top (up | off) | juice up) [up | yourself [up] | your (battery | batteries)] | (get | be) (charged | recharged) | plug [yourself] in | get (some (charge | power | juice) | yourself charged [up]) | start charging | a (charge | recharge)"
ask: >-
  what's | what (is | are) | tell | give | show | report | check | see | get | read | display | say | do you know | let me know | find out
  | (can | could | may) i (have | get) | i (want | need | would like) to know | any idea

# These stop the robot even in a sentence that cannot be read. The weaker ones must end a phrase.
stop_word: >-
  stop | halt | freeze | brake | brakes | abort | whoa | woah | estop | (stand | stay | keep | hold) still | stay (put | [right] where you are)
  | (don't | do not) (move | budge | go any | take another | come any | you dare) | never mind | nevermind | cut it out | knock it off | (watch | look) out
  | (cancel | pause | cease | quit | wait | hold [it | on | up | [your] position | your horses] | hang on | enough | forget [about] (it | that)
    | no (further | farther | more | no) | stand down | danger | emergency) [that | it | everything | now] (, | <end>)
# So do these, at the start of a short sentence: a needless stop costs little.
stop_hint: >-
  stay | hold | wait | hang | don't | do not | no | nope | quit | cut | kill | cancel | forget | leave (it | that) | enough | that's (enough | it | far)
  | stand | easy | careful | slow | pause | cease | end | drop (everything | the task) | not (another | so fast | now) | give up | scrap | scratch | skip | shut
not_stop_word: >-
  (don't | do not | never | without | not | didn't | won't | non | no need to) (stop | halt | pause | cancel | brake | wait) | can't wait
  | (until | till | unless) i (say | tell you to) (stop | halt | quit) | (bus | train | pit | next | last) stop | stop (sign | by) | why did (you | it) stop | (not | good) enough

# Asked of a robot, but beyond this one.
unsupported: >-
  (go | come | head | return | get) [back] home {reason=which_home} {cost=2}
