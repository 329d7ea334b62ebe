# The pieces that plans are put into words with.
space: " "
the: the {name}
colored: "{color} {name}"
quoted: '"{text}"'
object_at: "{object} at {place}"
something: something
things: things
place_user: you
point: "({x}, {y})"
list_comma: ", "
list_and: "{items} and {last}"
list_or: "{items} or {last}"
list_more: "{items} and more"
step_then: ", then "
summary: "take {count} steps in all, in which I {parts}"
summary_trips: go to {places}
summary_walks: walk {distance}
summary_turns: turn {count} times
summary_deliveries: bring {objects} to {places}
step_if: "{step} if {test}"
step_if_else: "{step} if {test}, and otherwise {otherwise}"
step_times: "{step} {times} times"
steps_times: "do this {times} times: {step}"
step_lasting: "{step} for {duration}"
step_until_stop: "{step} until you say stop, for {minutes} minutes at most"
step_until_obstacle: "{step} until something is in the way, for {minutes} minutes at most"
step_at_speed: "{step} at {speed}"
step_keep_out: "{step}, keeping out of {places}"
every: every {name}
everything: everything
each_object: thing
each_room: room
each_place: place
set_except: "{set} except {others}"

unit_m: "{n} metres"
unit_m_one: 1 metre
unit_deg: "{n} degrees"
unit_s: "{n} seconds"
unit_s_one: 1 second
unit_m/s: "{n} m/s"
choice_left: left
choice_right: right
choice_usual: at my usual speed

test_where: " at {place}"
test_at: I'm at {place}
test_at_not: I'm not at {place}
test_exists: I know of {object}{where}
test_exists_not: I don't know of {object}{where}
test_holding: I'm holding {object}
test_holding_not: I'm not holding {object}
test_battery_below: my battery is below {percent}%
test_battery_below_not: my battery is at {percent}% or more

# do_<skill> says a step. do_<skill>_<slot> says a slot, and is left out with it.
do_navigate_to: go to {location}
do_walk: move {direction}{distance_m}{duration_s}{speed_mps}
do_walk_distance_m: " {0}"
do_walk_duration_s: " for {0}"
do_walk_speed_mps: " at {0}"
do_turn: turn {side}{angle_deg}
do_turn_angle_deg: " {0}"
do_walk_circle: walk to the {side} round a circle of radius {radius_m}{angle_deg}
do_walk_circle_angle_deg: ", through {0}"
do_face: face {location}{object}{compass}
do_approach: go to {object}
do_set_speed: "go {change}{speed_mps}"
do_set_speed_speed_mps: at {0}
do_grasp_object: pick up {object}{from}
do_grasp_object_from: " from {0}"
do_place_object: put it down{location}{side}{beside}
do_place_object_beside: " next to {0}"
do_place_object_location: " by {0}"
do_place_object_side: " to the {0}"
do_transport: bring {object}{from} to {to}
do_transport_from: " from {0}"
do_move_arm: move my arm to the {side}
do_go_home: stow my arm
do_look_for: look for {object}
do_follow: follow {object}
do_circle: go round {location}
do_wait: wait {duration_s}
do_stop: stop
do_resume: carry on
do_reset: stand up
do_get_pose: say where I am
do_get_battery_status: check my battery
do_get_current_time: tell the time
do_get_system_info: describe my computer
do_calculator: work out {expression}
do_find_object: say where {object} is

skill_navigate_to: go to a place
skill_walk_circle: walk in a circle
skill_face: face things
skill_approach: go to an object
skill_set_speed: change speed
skill_grasp_object: pick things up
skill_place_object: put things down
skill_transport: fetch things
skill_move_arm: move the arm
skill_go_home: stow the arm
skill_look_for: look for things
skill_follow: follow things
skill_circle: circle furniture
skill_reset: stand up after a fall
skill_find_object: say where things are
