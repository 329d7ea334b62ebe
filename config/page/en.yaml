# The words of the page, the prompt and the recordings. A new language is a new file with the same keys.
language: English

view: The robot in its home
camera: Camera
follow: Follow
reset_view: Reset view
hint: Click the floor to go there or name it; drag to turn
crowded: "Names with no room: {}. Tap a dot, or zoom in."
camera_view: What the camera sees
awaiting_picture: Waiting for the camera…
no_picture: No picture is coming from the camera.
no_webgl: This browser has no WebGL 2, so the robot cannot be drawn. All else works.

spot: This spot
go_here: Go here
place_name: Name this place
remember: Save
off_the_map: That is outside the map.
# The titles of cards that no sentence made. Their language is that of the robot's replies.
title_go: Go to the spot on the map
title_name: Name the spot on the map
title_visit: Go to a place from the list

tab_log: Conversation
tab_examples: Examples
tab_lists: Saved
welcome: Tell the robot what to do
try: Type, hold the talk button, or try one of these.
sentence: Type a command
send: Send
alarm: Someone called for help. Press to put this away.

list_schedules: Times
list_keep_out: Rules
list_routines: Routines
list_places: Places
no_schedules: None yet. Try "every day at 8 am remind me to stretch".
no_keep_out: None yet. Say "stay out of" and a place.
no_routines: None yet. Try "when I say dance, turn left and turn right".
no_places: None yet. Click the floor to name one.
lists_unreadable: The file of what was taught cannot be read
lists_elsewhere: These are kept on the machine that runs the chat node. Open the page there.
visit: Go
run: Run
delete: Delete
really_delete: Really delete
not_deleted: That could not be deleted.

connecting: connecting…
online: connected
offline: not connected
link_offline: Not connected, so what you see is old. Trying again…
link_full: Too many pages are open. Close another, and this one will connect.
link_expired: This link has expired, or is not car1's. Open the link that car1 printed when it last started.
not_sent: Not connected, so that was not sent.
no_answer: The robot did not answer. If it has not begun that command, it never will.
lapsed: That command reached the robot too late, so it was dropped.
not_ready: The robot is not ready, so that was not sent. Try again in a moment.
offer_lapsed: That offer is no longer open.
bad_request: The page sent a request that cannot be read. Reload it.

stop: STOP
stop_sending: Sending the stop…
stop_received: ✓ The robot has the stop.
stop_late: The stop has now reached the robot, late.
stop_lost: The stop did not arrive, as far as this page knows. The robot may still be moving. Stop it at the robot itself.
stop_unconfirmed: The robot's safety gate did not confirm the stop. Use the robot's own emergency stop.

hold: Hold to talk
listen: Hands-free
voice: Speaker
talk_opening: "Wait: the microphone is not open yet…"
talk_loading: Loading the speech model… The first time, it is downloaded, which can take minutes.
talk_held: Listening. Speak now, and let go when you have finished.
talk_asleep: Listening. Begin with "{}".
talk_stop_only: Listening for "stop" alone. For a command, hold the talk button.
talk_awake: Listening. No wake word is needed now.
talk_thinking: Thinking…
talk_failed: The robot cannot hear, because its speech model did not load. Type instead.
talk_absent: The robot cannot hear, because its voice part is not running. Type instead.
no_voice: The robot cannot speak, because its voice part is not running.
hold_longer: Nothing was heard. Hold the button, and speak once it is green.
not_listening: Not connected, so the robot cannot hear this page.
microphone_ended: The microphone was unplugged or switched off, so this page is no longer listening.
no_microphone: The microphone could not be opened. Allow it in the browser's settings for this page.
needs_https: Browsers give the microphone only to localhost and HTTPS. Start car1 with --page-cert.

ready_intents: A plan from a program
details: Details
"yes": "Yes"  # the buttons of an offer, and the sentences that they say
"no": "No"
picture: What the camera saw
thinking: Thinking…
withdrawn: Not carried out, because a stop or a newer sentence came first.
lost: Interrupted. car1 or its chat node ended before this was finished.
seconds: "{} s"
milliseconds: "{} ms"
in_all: total {}
accepted_in: accepted in {}

source_typed: typed
source_voice: heard
source_page: page
source_button: button
source_schedule: scheduled
source_go_on: the robot itself
source_mcp: MCP
source_client: script
made_by_grammar: grammar
made_by_model: model
made_by_routine: routine
made_by_client: given
verdict_control: "validator: passed"
verdict_query: "validator: read-only"
verdict_clarify: "validator: asks or refuses"
verdict_chat: no command
status_succeeded: done
status_scheduled: saved for later
status_interrupted: interrupted
status_unknown: not known while not connected
status_skipped: skipped
status_canceled: canceled
status_aborted: not finished
status_rejected: refused
reason_stopped: by a stop
reason_earlier_step_failed: an earlier step failed
feedback_distance_remaining_m: "{} m to go"
feedback_distance_remaining: "{} m to go"
feedback_time_remaining_s: "{} s"
hearing_idle: waiting for sound
hearing_loading: loading the speech model…
hearing_asleep: listening for the wake word
hearing_awake: listening
hearing_thinking: thinking…
hearing_failed: hearing has failed

page_is_at: The page is at {}
prompt_welcome: Ready. Type a command in English or Chinese, or `help` for examples.
prompt_help_word: help
prompt_hint: Ctrl-C stops the robot · Tab completes · help
prompt_keys: Tab completes a name. ↑ recalls a line. Enter alone starts and ends push-to-talk. Ctrl-C stops; a second one exits.
prompt_stopped: Stopped. Press Ctrl-C again to exit.
prompt_talking: Speak now, then press Enter.
prompt_talked: Push-to-talk is off.

mcp_instructions: >-
  These tools move a robot. A call returns when its motion is over, and a new motion replaces the running one, so make
  one call at a time. Coordinates are metres on the map. A refusal's reply says why, and nothing has moved.
