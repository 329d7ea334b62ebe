# Agreeing, asking and refusing.
ok: "OK, I'll {plan}."
ok_queued: "OK, after that I'll {plan}."
confirm: "Shall I {plan}?"
doubt: I'm not sure that I heard that right.
doubt_beginning: I missed the beginning.
unknown_words: I don't know {words}.
words_left_out: I would leave out {words}.
looks_unknown: I don't know what {place} looks like.
taken_to_mean: I take "{words}" to mean {name}.
two_readings: That can be read in two ways.
not_by_landmark: I can't choose the exact spot at {place}.
only_beside: I can't put one thing in or on another.
not_beside: I can't see the {object}, so I can't choose the exact spot.
declined: OK, I won't.
will_not: I'm not doing that now, so nothing has changed.
not_stopping: I haven't stopped anything.
stopping: Stopping.
noted: I heard you, but that is nothing that I can do or remember.
lowered: "{asked} is over my limit, so I'll keep to {limit}."
members: That is {names}.
passed_over: I can't steer by {place} on a straight walk.
still_doing: "I'm still doing this: {plan}."
overtaken: A stop came while you were speaking. Please say it again.
usual_speed: I can only do that at my usual speed.

broke_off: That broke off, or I didn't understand it. What should I do?
what_about: What would you like me to do with that?
no_command: I didn't hear a command that I know. Ask "what can you do?" for examples.
not_understood: I didn't understand all of that, so I haven't started. Could you put it another way?
partly_understood: I didn't understand "{rest}", so I haven't started on any of it.
too_long: That is too long. I take at most {limit} characters at a time.
one_thing_at_a_time: Please give me the command and the rest separately.

ask_location: Where to?
ask_circle_location: What should I go round?
ask_to: Where to?
ask_origin: I haven't moved that, so I don't know where it goes back to. Where to?
ask_x: What are the x and y coordinates?
ask_y: What are the x and y coordinates?
ask_object: Which object?
ask_direction: Forward, backward, left or right?
ask_turn_side: Left or right?
ask_angle_deg: By how many degrees?
ask_side: To the left, the right or the front?
ask_duration_s: For how long?
ask_any_place: Which place?
ask_any_object: Which object?
ask_any_color: Which colour?
ask_any_number: What should {name} be?
ask_any_text: What should {name} be?
ask_any_choice: "Which {name}: {choices}?"
which: "Which {object}: {options}?"
which_other: Which {object}, then? Tell me its colour or its place.
whose: Whose {object}? Tell me your name, or its colour.
belongs_to: The {object} that I know of is {person}'s.
where_user: I don't know where you are. Name a place, or send me to you and say "remember this place as me".
where_place: I don't know where {place} is. Name another place, or take me there and say "remember this place as" and its name.

not_intents: 'Expected a list of intents, such as [{{"intent": "turn", "slots": {{"angle_deg": 90}}}}].'
too_many_steps: I take from 1 to {limit} steps at a time.
unknown_skill: This robot can't {name}; it has no skill "{key}".
unknown_slot: "{skill} has no slot {name}. Its slots: {known}."
unknown_place: I don't know a place called "{name}". I know {known}.
no_places: I don't know a place called "{name}", or any other yet.
unknown_object: I don't know an object called "{name}". I know {known}.
not_within: As far as I know, {place} isn't in {room}. Where do you mean?
either_or: Give {one} or {other}, not both.
bad_value: "{name} must be a number or a short text, not this {value}."
bad_choice: '{name} cannot be "{value}". It can be: {known}.'
bad_number: "{name} must be a finite number."
bad_condition: I can't judge that condition.
bad_group: "The group {name} is not well formed. docs/plans.md describes each."
too_much: "{asked} is too much; my limit is {limit}."
too_little: "{asked} is too little; I need at least {limit}."
no_sideways: This robot can't move sideways. It can turn, and then go forward.
which_home: Do you mean "go to the start", "go to the charger" or "stow your arm"?
nothing_to_repeat: There is nothing to repeat yet.
one_at_a_time: Please name the objects one by one.
count_differs: "I know of {count} like that ({object}). Which do you mean?"
nothing_for_need: I don't know of anything here for that.

dropped: The plan leaves out {name}, which was said.
invented: The plan has {name}, which was not said.
veto_negated: That sounded like something not to do, so I'm staying put.
veto_past: That sounded like something that has already happened, so I'm staying put.
veto_reported: That sounded like someone else's words, so I'm staying put.
veto_not_now: That didn't sound like something for me to do now, so I'm staying put.
veto_question: That sounded like a question, so I'm staying put.

fallen: I have fallen over. Say "stand up" first.
gripper_full: I can hold only one thing, and I would still be holding the {object}.
gripper_empty: I'm not holding anything.
gripper_unknown: I can't tell what is in the gripper.
not_holding: I'm not holding the {object}.
absent: I don't know of any {object} here.
missing: I couldn't find the {object} last time. Ask me to look for it first.
out_of_reach: The {object} is out of my reach.
elsewhere: I last saw the {object} at {place}, not at {said}.
cannot_see: This robot can't see objects, so please name one.
empty_set: I know of nothing like that, so I can't {step}.
beside_itself: I can't put a thing next to itself.
needs_entering: I can't do that without going into {place}.
cannot_keep_out: I can't make sure of keeping out of {place}, so I haven't started.
keeps_out_of_square: My map doesn't show where that place ends, so I can only keep out of a {side} m square round it.
cannot_restrict: I choose my own way there, so I can't promise that. I haven't started.
no_path: I can't find a way to {place}.
battery_low: My battery is at {percent}%, too low for that. Say "go and charge".
cannot_carry: This robot's command to {skill} can't be told about {values}, so it may do something else.

greet: Hello! What can I do for you?
thanks: You're welcome.
hello_name: Hello, {name}.
your_name: Your name is {name}.
no_name: You haven't told me your name.
cleared: I've forgotten our conversation.
doing: "I'm working on this: {plan}."
idle: Nothing at the moment.
holding: I'm holding the {object}.
abilities: I can {skills}. Try {examples}.
place_at: You'll find {place} at {point} on my map.
place_in_room: You'll find {place} in {room}, at {point} on my map.
places: I know {known}.

taught_places: "Places you taught me: {known}."
taught_routines: "Routines: {known}."
nothing_taught: You haven't taught me any places or routines yet.
learned_place: OK, this place is {name}.
moved_place: OK, {name} is here from now on.
moved_user: OK, I'll find you at {place}.
learned_user: OK, this is where I'll find you.
learned_routine: OK. When you say "{name}", I'll {plan}.
nothing_to_remember: I have guessed no plan that I could keep. Say "when I say …, do …" to teach me one.
learned_owner: OK, the {object} is {person}'s.
forgotten: I've forgotten {name}.
not_taught: I can forget only what I was taught, and I wasn't taught {name}.
not_saved: "I couldn't save that: {cause}"
no_pose: I don't know where I am, so I can't remember this place.
bad_name: A name needs a letter or a digit, and at most {limit} characters.
name_taken: '"{name}" already means something else. Please choose another name.'
routine_unclear: I'm not sure what that routine should do. Please say it again.
name_for_voice: Tell me your name with it, as in "remember my voice, I'm Ann".
whose_voice: I don't recognise your voice. Say whose to forget, as in "forget Ann's voice".
own_needs_name: Tell me your name first, as in "my name is Ann".
own_needs_color: Tell me its colour too, as in "the blue box is mine".
