# How the robot speaks of users' own skills and readings.
unit_percent: "{n}%"
unit_celsius: "{n} degrees"
unit_fahrenheit: "{n} degrees Fahrenheit"
own_unit: "{n} {unit}"
own_pronouns: your=my yourself=myself me=you  # from a phrasing to the robot's own words for it
sent: Sent.
do_reading: check the {name}
do_walk_at_velocity: "move at {vx} forward, {vy} to the left and {wz} round, for {duration_s}"
skill_walk_at_velocity: move at a velocity

reading_above: the {name} is above {value}
reading_below: the {name} is below {value}
reading_at_least: the {name} is {value} or more
reading_at_most: the {name} is {value} or less
reading_equal: the {name} is {value}
reading_unequal: the {name} is not {value}
when_reading: whenever {test}
reading_answer: The {name} is {value}.
reading_sentence: "{text}."
reading_stale: That reading is {age} old.
reading_true: "on"
reading_false: "off"
reading_unknown: "I have no reading called {name}. I can test: {known}."
no_readings: I have no reading that I can test.
empty_messages: ok done success succeeded true  # a service's message that is not worth saying

reason_no_reading: its sensor has sent nothing
reason_no_value: its answer has no value that I can use
reason_stale_reading: its latest reading is too old to go by
reason_not_resumable: that skill cannot be taken up where it stopped, so ask for it again
reason_function_hung: its program did not answer in time
reason_function_died: its program ended without a result
reason_function_too_much: its program gave back more than 64 kB
function_moves: "{name} would move the robot, and {caller} is declared to leave the body alone"
function_stores: A skill cannot stop, resume, schedule or store anything
function_too_deep: Skills call each other more than {limit} deep
