# Times of day, delays and standing rules.

clock: >-
  (<hour_word> [(o'clock | o clock) | [oh] {count:minute} | , {count:minute} {half=24} {cost=-1}]
    | ((half past {thirty:minute} | [a] quarter (past {fifteen:minute} | to {fifteen:minutes_to}) | {count:minute} [minutes] past | {count:minutes_to} minutes to) <hour_word>)) [<half_of_day>]
  | (noon | midday) {twelve:hour} {half=noon} | midnight {twelve:hour} {half=night}
hour_word: "{count:hour}"
half_of_day: >-
  (am | a , m [,] | (in the | this) morning) {half=am} | (pm | p , m [,] | (in the | this) (afternoon | evening)) {half=pm} | (at night | tonight) {half=night}
days: >-
  (daily | everyday | every | each) [day] {day=daily} | tomorrow {day=tomorrow} {day=once}
  | ((on | every) (weekday | weekdays) | weekdays | (from | every) monday to friday) {day=mon} {day=tue} {day=wed} {day=thu} {day=fri}
  | (on | at | every) [the] (weekend | weekends) {day=sat} {day=sun}
  | (every | each) <weekday> <another_weekday*> | on <weekdays> <another_weekday*> | (on | next | this) <weekday> {day=once}
another_weekday: "[,] [and] (<weekday> | <weekdays>)"
weekday: monday {day=mon} | tuesday {day=tue} | wednesday {day=wed} | thursday {day=thu} | friday {day=fri} | saturday {day=sat} | sunday {day=sun}
weekdays: mondays {day=mon} | tuesdays {day=tue} | wednesdays {day=wed} | thursdays {day=thu} | fridays {day=fri} | saturdays {day=sat} | sundays {day=sun}
which_days: "{days:days} [morning {half=am} | (afternoon | evening) {half=pm} | night {half=night}] | today | (tonight {half=night} | this (morning {half=am} | (afternoon | evening) {half=pm}))"
when: "[<from_now_on>] ((at {clock:at} ; [[,] <which_days>]) {cost=1} | <which_days> {cost=6})"
delay: "(in | after) {duration:after_s}"
from_now_on: "(from now on | in [the] future | from today [on] | until further notice | until i (say | tell you) otherwise) [,]"
hours: "(between {clock:begins} and | from {clock:begins} (to | until | till)) {clock:ends} [every (day | night)] | (at night | during the night | overnight | every night) {+at_night} | after {clock:begins} [every (day | night)]"
standing_rule: >-
  (you're | you are) (not allowed | forbidden) (in | into | to (enter | go (in | into | to))) {places:location} [<hours>] {skill=navigate_to} {+not} {+keep_out}
  | ((<from_now_on> | <hours> [,]) ; <stay_out>) {+standing} {cost=-1} | <from_now_on> <stay_out> <hours> {+standing} {cost=-1} | never (go | come) (to | in | into) {places:location} [again] {+standing} {skill=navigate_to} {+not} {+keep_out} {cost=-2}
stay_out: "((don't | do not | never) ((go | come) (to | in | into) | enter) | (stay | keep) (out of | away from) | avoid) {places:location} {skill=navigate_to} {+not} {+keep_out}"
when_battery: >-
  ([<from_now_on>] (when | whenever | (every | each | any) time | once | as soon as) | <from_now_on> if) <battery_is> {act=if} {+standing}
agenda_item: "(reminder | reminders | schedule | schedules | alarm | alarms | timer | timers | [scheduled] plans | scheduled (task | tasks | plan))"
agenda: >-
  ((list | show [me] | tell me | what are) [all] [my | the | your] (<agenda_item> | rules) | (what | which) (<agenda_item> | rules) (do (i | you) have | are (there | set) | have i set)
    | (what's | what is | what have (you got | i got) | what do (i | you) have) (scheduled | planned | on (the | my | your) schedule) | do (i | you) have any (<agenda_item> | rules)) {act=agenda}
  | (cancel | delete | remove | clear | forget) [(all [of] | every) {+every}] [my | the | your | that] [{clock:at} | <name> | (daily | morning | evening | last) {cost=-1}] <agenda_item>
    [[number] {count:number} | (at | for) {clock:at} | (about | to | for) <words>] {act=unschedule}
