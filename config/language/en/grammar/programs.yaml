# Counts, endless motion, shapes, sets and restrictions.

repeats: "{count:times} [more {+more}] (times | time) [over | in (all | total | a row) | altogether] | twice {+twice} [more {+more} | over] | thrice {times=3}"
until: >-
  (until | till | til | unless) (i (say | tell you [to] | shout | yell | ask you to) [,] (stop | so | when | otherwise | quit | halt | enough | to) | i tell you | you hear (from me | me say stop | stop) | further notice | (told | you're told | you are told) [to stop | otherwise] | i stop you) {+until_stop}
  | [and] (i'll | i will) (tell you | say) when [to stop] {+until_stop}
  | (forever | endlessly | continuously | nonstop | non stop | indefinitely | over and over [again] | again and again | repeatedly | without stopping | [and] (don't | do not) stop {cost=-1} | and keep (going | at it) {cost=-2}) {+continuous}
  | (until | till | til) (you (reach | hit | meet | get to | come to | run into | bump into | are at | get close to | see) (the | a | an) (wall | obstacle) | [you reach] the (wall | end) | something (is in | gets in) (the | your) way | something's in (the | your) way | you (reach | hit | meet | run into) something
    | (you're | you are) [almost | nearly | right] (at | near | close to | by) the wall | you (can't | cannot) [go] (anymore | any more | any further | any farther) | (you're | you are) blocked | something (blocks | stops) you | (there's | there is) (a wall | an obstacle)) {+until_obstacle}
  | (as far as you can [go] | [all the way] [up] to the wall [in front [of you] | ahead [of you]]) {+until_obstacle}
program_tail: >-
  [for] <repeats> | , {+set_off} <repeats> | [,] <until> | for {duration:lasting} {cost=3.5} | [,] (at | with) {speed:speed_mps} {cost=1}
  | [,] <when> | [,] <exception> | (in | at) (each | every) (one | room | place | of them) {+in_each} | in each {+in_each}

shape: >-
  ((<step> | make | do | draw | (trace | pace | walk | mark) out | trace | follow) [around | round] [in] | [do | make | walk] {count:times} laps (of | around | round)) [the shape of] [a | an | one] [<rotation>] [(little | small) {side_m=0.5} | (big | large) {side_m=1.5}] (<shape_size> ; <figure>) [path | pattern | shape | route] [on the (floor | ground)]
    ([[,] (going | turning) <rotation> [at (each | every | the) (corner | corners)] | <rotation>] ; [[,] <shape_size> {cost=0.5}]) {act=shape} {cost=-1}
shape_size: >-
  [[with | of] [a | each | every] [side | sides | edge | edges] [length] [of | is | being] {distance:side_m} [(per | a | each | on (a | each)) side | sides | long | wide | across]
  | [of] {distance:side_m} (by | x | ×) {distance:other_side_m} {corners=4}
  | [of] {number:side_m} (by | x | ×) {number:other_side_m} (m | meter | meters | metre | metres) {corners=4}]
figure: square {corners=4} | rectangle {corners=4} | [equilateral] triangle {corners=3} | pentagon {corners=5} | hexagon {corners=6} | octagon {corners=8}
diameter: "<distance> {scale=0.5}"
circle_adjective: (little | small | tight) {radius_m=0.3} | (big | large | wide) {radius_m=1}
circle_size: >-
  [with | of] [a] (radius [of] {distance:radius_m} | {distance:radius_m} [in] radius | diameter [of] {diameter:radius_m}
    | {diameter:radius_m} ([in] diameter | across | wide | {+hint} {cost=1}))
to_and_back: "{outset:place} {place}"
from_to: "from {place} to {place}"
to_and_fro: back and forth | to and fro | backwards and forwards | backward and forward | up and down
shuttle: >-
  ([<go> | pace | shuttle | patrol] (<to_and_fro> ; between {places:location}) | (shuttle | patrol | pace | alternate) between {places:location}
    | [make | do | take | run | i'd like | i want] ({count:times} | a) (round (trip | trips) | laps | trips) (between {places:location} | {from_to:location} | to {to_and_back:location} [and back] {cost=-1})
    | [<go> | pace | shuttle] (<to_and_fro> ; {from_to:location}) | <go> {from_to:location} and back [again] {cost=-1}
    | ((<step> | pace) (<to_and_fro> ; [[by | for] {distance:distance_m}]) | pace [{distance:distance_m}] {cost=3})
    | (<rotate> back and forth | (wiggle | sway | swing) (left and right | from side to side)) [<by_angle>] {trait=turns} {direction=left}) {act=shuttle} {cost=-1}

except: except [for] | apart from | other than | but | besides | excluding | save for | aside from | but not | but (leave | skip) | leaving [out] | skipping
exception: "<except> {excepted:except}"
excepted: "{exception_member:thing} <another_exception*>"
another_exception: "[,] (and | or | nor | ,) {exception_member:thing}"
exception_member: >-
  [the | my | that | any] [<color>] <object_name> | [the] <color> (one | ones) | [what's (on | in) | those (on | in) | the (one | ones) (on | in)] {named_place:from}
every_place: >-
  (every | each | all [of] [the] | each of the | the other) [single] ((room | rooms) {word=rooms} | (place | places) {word=places}) [(in | of) the (house | flat | apartment | home)] [<exception>]
  | the (whole | entire) (house | flat | apartment | home | place) {word=rooms} [<exception>]
pick: (nearest | closest) {+nearest} | (farthest | furthest) {+farthest}

restriction: >-
  ((don't | do not | never | you (mustn't | must not | can't | may not) | without {+aside} | not) [ever]
    ((go | going | walk | walking | pass | passing | cut | cutting | come | get | step | stepping | set foot | setting foot | stepping foot | drive | driving) [anywhere] (in | into | inside | through | via | across | near | past | close to)
      | enter | entering | cross | crossing | through | via)
    | (avoid | avoiding | (stay | keep | staying | keeping) (out of | away from | clear of) | steer clear of) {+aside})
  {places:location} [on (the | your) way | along the way | (<hours> | anymore | any more | from now on | again | ever | until (i say so | i tell you [otherwise] | further notice)) {+standing}] {skill=navigate_to} {+not} {+keep_out} {cost=-1}
  | no (<rotation> | u) (turn | turns) {skill=turn} {+not} {+aside} {cost=-0.5}
  | {named_place:location} is (off limits | out of bounds | a no go [zone]) [from now on | <hours>] {skill=navigate_to} {+not} {+keep_out} {+aside}
  | (leave {things:object} (alone | be | where it is | untouched) | (don't | do not | without {+aside}) (touch | touching | disturb) {things:object} | hands off {things:object}
    | (don't | do not | without {+aside}) ((pick | picking) anything up | (touch | touching | take | taking | (pick | picking) up) anything)) {skill=grasp_object} {+not} {cost=-1}
north: north | northward | northwards
northeast: northeast | north east
east: east | eastward | eastwards
southeast: southeast | south east
south: south | southward | southwards
southwest: southwest | south west
west: west | westward | westwards
northwest: northwest | north west
compass: >-
  [due] (<north> {compass=north} | <northeast> {compass=northeast} | <east> {compass=east} | <southeast> {compass=southeast}
  | <south> {compass=south} | <southwest> {compass=southwest} | <west> {compass=west} | <northwest> {compass=northwest})
next_to: "[right] (next to | beside | by | near | alongside | close to | adjacent to | with) | ((to | on) the (left | right) [side] of | in front of | behind) {+hint}"
