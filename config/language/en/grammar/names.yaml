# Things, places and directions.

color: "<color_name> [colored | coloured]"
determiner: >-
  either [the | a | an] | the | a | an | that | this | some [of the] | any | those | these | your | our | my {+mine} | <person_name>
  | (all [of] [the | my] | every | each) {+every} | both [of] [the] {+both} | (the other | another) {+other} | the <pick> | [the] {count} {cost=0.5}
portion: "(bottle | glass | cup | drink | sip | box | pack | packet | piece | bit) of [the | my]"
thing: >-
  [<determiner>] [<portion> {cost=-0.5}] [little | small | toy | <material>] [<color> | (tv | television)] <object_name> [(that's | that is | which is) <color>] [<source>]
    [<exception> | [that's | that is] <pick> [to you]]
  | whichever [<color>] <object_name> is [the] <pick> [to you]
  | the <pick> (one | thing | object | item) [<source>] {object_name=*}
  | [<determiner>] {place:from} [<color>] <object_name> {cost=2}
  | [<determiner>] <color> [one | ones | thing] [<source>] {cost=1} | <color> {cost=2}
  | (it | that | this | them | (that | this | the same) (one | thing) | one {cost=1} | (the other | another) [one] {+other} | both [of them] {+every}) {cost=0.5}
  | ((the | that) (one | thing) | it {cost=3} | one {cost=3}) <source> | mine {+mine} | <person_name> {cost=2}
  | (what | whatever | the (thing | object | item)) (you're | you are) (holding | carrying) | the (object | item | thing)
  | (something | anything | a bite) (to <need_verb> | [that's] <need_adjective>) [<source>] | [<determiner>] <tag_name> [<source>] {cost=1}
  | something {cost=2}
  | (everything | all [of] [the] [<color>] (things | stuff | objects | items) | every [<color>] (thing | object | item) | them all | it all | all of (them | it) {cost=-0.5}) {+every} ([<source>] ; [<exception>])
  | ((whatever's | whatever is | what's) <source> | everything <color> | the (things | stuff | objects | items) <source>) {+every} [<exception>]
  | [<determiner>] [<portion>] [<color>] <unknown> [<source>]
source: >-
  (from [[the] top of | inside [of] | on] | off [of] | out of | from off [of]) {place:from}
  | ((that's | that is | which is | which's | that i left | i left) [sitting | lying | standing] | sitting | lying | standing | {+lies}) <at> {place:from} {cost=0.5}
  | [that's | that is | which is | that i left | i left] [sitting | lying | standing] (on | from | off [of]) [the] (floor | ground) [in {place:from}]
  | [over] there {cost=1} | in front of you | in your (hand | gripper) | (you're | you are) (holding | carrying)
at: in | on | at | by | near | on top of | next to | beside | inside [of] | over (in | on | by | at)
need_verb: (drink | sip | quench my thirst) {tag_name=drink} | (eat | snack on | munch on) {tag_name=food} | play with {tag_name=toy}
need_adjective: (hydrating | refreshing) {tag_name=drink} | edible {tag_name=food}
thing_joint: "[,] or {+either} | [,] (and [also] | & | plus | as well as | along with | together with) | , {+loose} {cost=1}"

named_place: >-
  [the | a | an | my | your | our | that] (<place_name> [room | area | top] | <look> [[,] <look>] <furniture_name> [top] {+described} {cost=2} | <room_name> (counter | countertop | counter top | worktop) {cost=1.5})
    [(in | of) [the | my] {room:within}]
  | [the | a | an | my] {room:within} <furniture_name> {cost=1}
place: >-
  <named_place> | (me | us | where i am | my (side | way | spot | location | position | hand) | [the | my] tray | in front of me) {place_name=user}
  | [back] [right | over] here {word=here} | [right | over] there {word=there} | (the same | that) (place | spot | room) {word=there}
  | where you (are | stand) [standing] {word=here}
  | (where | the (room | place | spot)) (you [just] were [in | at | standing] [before | just now | earlier | last] | you [just] came from) {word=back} | where (it was [before] | you (found | got) it | it came from) {word=origin}
  | (the | your) (previous | last | earlier | old) (place | spot | position | location | room) {word=back} | (its | the) (original | old | usual | own) (place | spot) {word=origin} {cost=0.5} | where it belongs {word=origin}
  | (where you (started | began | set off) [from] {place_name=start} | (where | the (spot | place | position) [where]) (you are | you're) [standing] [in | at] (now | at the moment) {cost=-2} | this [exact | same | very] (place | spot)) {word=outset}
  | (the beginning | [the | your] (starting | start | initial | original) (position | point | spot | place | location)) {place_name=start}
  | (him | her) {word=person} | <every_place> | the (nearest | closest | next) [other] room {word=nearest_room}
  | [the | my | your] <unknown>
room: <room_name>
material: plastic | cardboard | wooden | wood | metal | steel | glass | leather | marble | ceramic
look: "[light | dark] ({color:look} | tan | beige | gold | silver) | <material> | small | little | big | large | long | tall | wide | round | square"
place_joint: "[,] or {+either} | [,] (and | &) | , {+loose} {cost=1}"
point: >-
  [the] [map] [point | position | coordinate | coordinates | location | spot | x [,] y] [at]
  [\(] ([x [= | equals | is | of | ,]] {number:x} ([,] [and] y [= | equals | is | of | ,] | , [and] | and | comma | by | {cost=2.5}) {number:y}
    | y [= | equals | is] {number:y} [,] [and] x [= | equals | is] {number:x}) [\)] [on the map]

forward: forward | forwards | [right] ahead | straight [ahead | on | forward] | onward | onwards | [in] front
backward: "[straight] (backward | backwards | back [up]) | in reverse"
left: left [hand] | leftward | leftwards
right: right [hand] | rightward | rightwards
front: front [of you] | ahead [of you] | forward | straight ahead | middle | center | centre
side: "[over | out | off] [to | on | at | in | toward | towards] [the | your] (<left> {side=left} | <right> {side=right} | <front> {side=front}) [side] [of you]"
rotation: >-
  [to | toward | towards] [the | your] (<left> {direction=left} | <right> {direction=right}) [side]
  | (clockwise | clock wise | cw) {direction=right} | (counterclockwise | anticlockwise | (counter | anti) (clockwise | clock wise) | ccw) {direction=left}
