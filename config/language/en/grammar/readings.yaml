# Words for users' own skills: percentages, usual choices and units, and conditions on a reading.

percentage: "[<about>] (<number> (% | percent | per cent) | half {n=50} | (full | max | maximum) {n=100})"

# word_X is how a choice, state, unit or reading called X can be said, beside X itself.
word_minus: (minus | negative) {scale=-1}
word_closed: shut
word_open: opened
word_celsius: (degree | degrees | °) [c | celsius | centigrade] | c | centigrade
word_fahrenheit: (degree | degrees | °) [f | fahrenheit] | f
word_temperature: (room | air) temperature | temp

# reading_of_X is a condition on a reading: on any number, on any state, or on the reading called X.
# <its_name>, {value} and {state} stand for that reading's names, a number in its unit, and one of its states.
reading_of_number: "[the | your] <its_name> [reading | level] [<becomes>] [not {+unmet}] (<comparison> {value} | {value} <or_beyond>)"
reading_of_state: "[the | your] <its_name> (<becomes> [not {+unmet}] | isn't {+unmet}) [still | already] {state}"
reading_of_temperature: >-
  (it <becomes> | it's | the room <becomes>) [not {+unmet}] (((warmer | hotter) {compare=above} | (colder | cooler) {compare=below}) than {value}
    | (<comparison> {value} | {value} <or_beyond>) [in here | inside | outside] {cost=2})
reading_of_brightness: "(it <becomes> | it's) [not {+unmet}] (brighter {compare=above} | (darker | dimmer) {compare=below}) than {value}"
becomes: "[ever {+from_now}] (is | are | 's | reads | gets | goes | rises | climbs | drops | falls | sinks | becomes | turns | stays)"
comparison: >-
  (above | over | past | exceeds | (more | higher | greater | bigger | warmer | hotter) than) {compare=above}
  | (below | under | (less | lower | smaller | colder | cooler) than) {compare=below}
  | (at least | reaches) {compare=at_least} | (at most | no more than) {compare=at_most} | (exactly | equals | equal to) {compare=equal}
or_beyond: or (more | above | over | higher | warmer | hotter) {compare=at_least} | or (less | below | under | lower | colder | cooler) {compare=at_most}
when_reading: >-
  ([<from_now_on>] (when | whenever | (every | each | any) time | once | as soon as) | <from_now_on> if) <reading_test> {act=if} {+standing}
