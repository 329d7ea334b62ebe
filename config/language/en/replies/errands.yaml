# Looking, people, times, rules and help.
will_search: I don't know where the {object} is, so I'll search for it.
message: "I have a message for you: {text}."
reminder: "Reminder: {text}."
question: "{text}?"
with_person: "{name}"
follow_me: Please follow me.
answer_heard: Thank you.
no_answer: I heard no answer.
usually_in: "{name} is usually in {place}."
learned_room: OK, I'll look for {name} in {place}.
who_am_i: I'm Xiaofei, a robot that runs car1. Ask "what can you do?" for examples.
volume_changed: Is this better?
remark_picture: I have saved the picture, and it is on the page.
reason_no_camera: my camera sent no picture
reason_nobody_there: I saw nobody there
reason_nobody_walks: I saw nobody near me walk off
reason_lost_person: I lost sight of you
reason_nothing_chosen: I heard no answer that names a thing I know

ask_time: At what time? Please say it again with the time.
ask_half: "{hour:g} in the morning, or in the evening? Please say it again with that."
bad_time: That is no time of day.
one_time_at_a_time: Please give me what is for now and what is for each later time separately.
due: It is time for a stored plan. I'll {plan}.
cannot_start_due: "A stored plan is due, but I can't start it. {why}"
schedule_stopped: "I have also canceled this, which was about to begin: {plan}."
schedule_missed: "I missed this at {time}, and won't do it late: {plan}."
schedule_item: "Number {name}: {words}."
rule_item: "A rule: {words}."
schedule_broken: a plan that I can no longer do. {why}
schedule_taken_back: I have canceled what I had just scheduled.
schedule_stays: What I have just scheduled stays as it is, and this would be for now.
change_schedule: To change a schedule, cancel it, and say the whole sentence again.
no_agenda: Nothing is scheduled.
which_schedule: 'Which one? Say "cancel schedule" and its number. {schedules}'
unscheduled: Canceled. {schedules}
no_such_rule: I have no rule about {place}, so nothing has changed.
forbidden_by_rule: I was told to keep out of {place}, and can't do that without going in.
halted_by_rule: I stopped because I came into a place that I was told to keep out of.

need_help: Do you need help? Say "no" if you don't.
no_alarm: All right. I have raised no alarm.
alarm: 'ALARM at {time}: someone said "{said}".'
alarm_alone: I have raised the alarm on my page, but I can call no one.
alarm_and_call: I have raised the alarm on my page, and am sending my call for help.
remark_called: My call for help has gone out. I can't tell whether anyone has seen it.
ring_for_help: Please ring {number} now.
emergency_number: the emergency number, 112 or 911,

step_later: "{step} {when}"
when_after: in {time}
when_battery: whenever my battery falls below {percent}%
when_daily: every day at {at}
when_weekly: at {at} every {days}
when_once: at {at} {days}
day_tomorrow: tomorrow
day_mon: Monday
day_tue: Tuesday
day_wed: Wednesday
day_thu: Thursday
day_fri: Friday
day_sat: Saturday
day_sun: Sunday
unit_min: "{n} minutes"
unit_h: "{n} hours"
each_answer: what is asked for
test_anyone: someone is there
test_anyone_not: nobody is there
test_answer: the answer is {object}
test_answer_not: the answer is not {object}
said_yes: '"yes"'
said_no: '"no"'
said_fine: '"I am fine"'
do_look_around: look around
do_find_person: find someone in {location}
do_follow_person: follow you
do_take_picture: take a picture
do_ask: ask a question
do_say: say "{text}"
do_report: tell you what I find
do_call_for_help: call for help
do_keep_out: keep out of {location}{begins}{ends} until you say that I may go in
do_keep_out_begins: " from {0}"
do_keep_out_ends: " to {0} each day,"
do_keep_out_lift: no longer keep out of {location}
skill_look_around: look around
skill_find_person: find people
skill_follow_person: follow you
skill_take_picture: take pictures
skill_ask: ask questions
skill_keep_out: keep out of a room
skill_call_for_help: raise an alarm

tool_in: " in {place}"
tool_at: " at {place}"
tool_there_is: I know of {things}{where}.
tool_none: I have seen no {thing}{where}.
tool_nothing: I have seen nothing{where}.
tool_looked: I saw that {time} ago.
tool_never_looked: That is from my list, and I haven't checked it all.
tool_in_view: I see {things}.
tool_nothing_in_view: I see nothing that I know.
tool_count: "I count {count}{where}: {things}."
tool_count_one: "There is one{where}: {things}."
tool_biggest: The biggest{where} is {things}.
tool_smallest: The smallest{where} is {things}.
tool_same_size: "These are the same size: {things}."
tool_no_people: This robot does not report people.
tool_nobody: I have seen nobody{where} in the last minute.
tool_person: There is one person in {place}.
tool_people: There are {count} people in {place}.
tool_probably: " I can't tell faces, but that is where I expect {names}."
tool_distance: It is {metres} metres to {name} in a straight line.
tool_distance_unknown: I don't know where that is.
tool_answered: 'I asked {who}, and the answer was "{text}".'
tool_unanswered: I asked {who}, and heard no answer.
tool_someone: someone
tool_someone_at: someone in {place}
tool_nobody_asked: I have asked nobody.
tool_tally: "I asked {count}: {counts}."
tool_tally_yes: "{count} said yes"
tool_tally_no: "{count} said no"
tool_tally_thing: "{count} chose {thing}"
tool_no_task: I haven't done anything yet.
tool_task_done: "My last task, which I finished, was this: {plan}."
tool_task_unfinished: "My last task, which I did not finish, was this: {plan}."
tool_not_stopped: I haven't stopped. I'm still at work.
tool_stopped_at_end: I had finished.
tool_stopped_as_told: You told me to stop.
tool_stopped_by: A stop came from {source}.
tool_stopped_by_failure: "I could not go on: {why}."
tool_nothing_said: I haven't said anything yet.
