# Answers of the read-only skills.
tool_unknown: "{name} is declared read-only, but I have no such tool."
tool_pose: I am at ({x}, {y}), facing {heading} degrees.
tool_pose_near: I am near {place}, at ({x}, {y}), facing {heading} degrees.
tool_no_pose: I do not know where I am. The robot has not reported its position.
tool_battery: The battery is at {percent}%.
tool_battery_volts: "The battery is at {volts:.1f} volts. This robot does not report a percentage."
tool_no_battery: This robot does not report its battery.
tool_weekdays: Monday Tuesday Wednesday Thursday Friday Saturday Sunday
tool_months: January February March April May June July August September October November December
tool_time: It is {hour}:{minute:02} on {weekday}, {day} {month} {year}.
tool_system: I run on {system} ({machine}), with {cores} cores and {memory_gb:.1f} GB of memory.
tool_result: That is {result}.
tool_not_arithmetic: I can work out only short sums, with + - * / % ^, brackets and sqrt.
tool_undefined: That has no answer. It divides by zero, or takes the root of a negative number.
tool_too_large: That is too large. I work with numbers of up to {digits} digits.
tool_no_objects: This robot does not report objects.
tool_not_seen: I have not seen {thing}.
tool_held: I am holding {thing}.
tool_missing: I did not find {thing} where I last saw it.
tool_with_user: I left {thing} on your tray.
tool_on_surface: I last saw {thing} on {place}.
tool_in_room: I last saw {thing} in {place}.
tool_on_floor: I last saw {thing} on the floor of {place}.
tool_at_point: I last saw {thing} at ({x}, {y}).
tool_more: There are {count} more.
tool_between_sentences: " "

# In place of a sentence in which a model claims a motion.
tool_not_moving: I have not taken that as a command.
