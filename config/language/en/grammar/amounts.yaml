# Numbers and units. An amount is the sum of each count {n} times its {unit}, in metres, degrees and seconds.

written_fraction: "<digit> / {count:over}"
count: "<numeral> | a couple [of] {n=2} | a single {n=1}"
number: "[(- | minus | negative) {scale=-1}] [a] <numeral> | (point | oh point) <digit> {times=0.1}"
quantity: >-
  [- {scale=-1}] [a] <numeral> [[and] {written_fraction:plus} | and a half {n=0.5} | and a quarter {n=0.25} | and three quarters {n=0.75}] | (a | an) {n=1} | a couple [of] {n=2}
  | (point | oh point) <digit> {times=0.1} | <fraction> [of] [a | an]
fraction: >-
  [a | one] half {n=0.5} | [a | one] quarter {n=0.25} | <digit> quarters {times=0.25} | <numeral> / {count:over}
  | (a | one) third {n=0.333333} | <digit> (thirds {times=0.333333} | fifths {times=0.2} | eighths {times=0.125} | tenths {times=0.1}) | (a | an | one) eighth {n=0.125}
about: "<roughly> [<further>] | <further> [<roughly>]"
roughly: about | around | roughly | approximately | exactly | precisely | only | almost | nearly | at least | say [,]
further: another | an (extra | additional) | a further
or_so: or so | more | further | farther | ish | exactly

distance: "[<about>] (<length> [[and] <short_length>] | <quantity> [more] <metre> (and a half {n=0.5} | <numeral> {unit=0.01} {cost=2})) [<or_so>]"
length: "<quantity> [more | full | whole] <length_unit> [and a half {n=0.5} | and a quarter {n=0.25}]"
short_length: "<numeral> (<centimetre> | <inch>)"
metre: (m | meter | meters | metre | metres) {unit=1}
centimetre: (cm | cms | centimeter | centimeters | centimetre | centimetres) {unit=0.01}
inch: (inch | inches) {unit=0.0254}
length_unit: >-
  <metre> | <centimetre> | <inch> | (mm | millimeter | millimeters | millimetre | millimetres) {unit=0.001}
  | (km | kilometer | kilometers | kilometre | kilometres) {unit=1000} | (foot | feet | ft) {unit=0.3048}
  | (yard | yards | yd) {unit=0.9144} | (mile | miles) {unit=1609.344} | [small | little | big] (step | steps | pace | paces) {unit=step}

angle: >-
  [<about>] ([a | an] (<quantity> | <spoken_angle>) [more] (degree | degrees | deg | °) [angle] {unit=1} | <quantity> (radian | radians | rad) {unit=57.29578}
  | <quantity> [full | complete | whole] (turn | turns | circle | circles | rotation | rotations | revolution | revolutions | spin | spins) [and a half {n=0.5}] {unit=360}
  | (full circle | all the way (around | round)) {n=360} {cost=-1} | (halfway | half way) [around | round] {n=180} | a right angle {n=90}) [<or_so>]
bare_angle: "[<about>] [a | an] [full] (<tens> | <spoken_angle>)"
spoken_angle: one eighty {n=180} | three sixty {n=360} | two seventy {n=270} | seven twenty {n=720} | one twenty {n=120} | one thirty five {n=135}

duration: "[<about>] <time> [[and] <time>] [<or_so>]"
time: >-
  <quantity> [more | full | whole] ((s | sec | secs | second | seconds) {unit=1} | (min | mins | minute | minutes) {unit=60}
  | (h | hr | hour | hours) {unit=3600} | (ms | millisecond | milliseconds) {unit=0.001}) [and a half {n=0.5}]

speed: >-
  [a | the] [speed [of]] [<about>] (<length> (/ | per | a | an | each | every) ((s | sec | second) | (min | minute) {scale=0.0166667} | (h | hr | hour) {scale=0.000277778})
  | <quantity> (mps | mph {unit=0.44704} | (kph | kmh) {unit=0.277778})) [speed]
a_bit: "[just] (a [little | tiny | wee] (bit | tad | touch | smidge) | a little | slightly | some) [more | further | farther] | further | farther | more"

operator: >-
  (plus | and | added to) {op=+} | (minus | take away | less) {op=-} | (times | multiplied by) {op=*} | (divided by | over) {op=/}
  | [raised] to the [power [of]] {op=**} | (% | percent) of {op=/100*} | (mod | modulo) {op=%}
power: squared {op=**2} | cubed {op=**3} | power
root: "[the] (square root | sqrt) [of]"
spoken_sum: >-
  add {number} (and | to) {op=+} {number} | multiply {number} (by | and | with) {op=*} {number} | divide {number} by {op=/} {number}
  | subtract {op=-} {number} from {op=+} {number}
