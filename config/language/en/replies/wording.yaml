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
step_if: "{step} if {test}"

unit_m: "{n} metres"
unit_m_one: 1 metre
unit_deg: "{n} degrees"
unit_s: "{n} seconds"
unit_s_one: 1 second
unit_m/s: "{n} m/s"
choice_left: left
choice_right: right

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
do_turn: turn {side} {angle_deg}
do_grasp_object: pick up the {object}{from}
do_grasp_object_from: " from {0}"
do_place_object: put it down{location}{side}
do_place_object_location: " by {0}"
do_place_object_side: " to the {0}"
do_transport: bring the {object}{from} to {to}
do_transport_from: " from {0}"
do_move_arm: move my arm to the {side}
do_go_home: stow my arm
do_look_for: look for the {object}
do_follow: follow the {object}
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
do_find_object: say where the {object} is

skill_navigate_to: go to a place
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
