# The words of the page, the prompt and the recordings. A new language is a new file with the same keys.
language: English

view: The robot in its home
follow: Follow
hint: Click the floor to go there or name it; drag to turn
go_here: Go here
place_name: Name this place
remember: Save
welcome: Tell the robot what to do
try: Type, hold the talk button, or try one of these.
sentence: Type a command
send: Send
hold: Hold to talk
listen: Hands-free
voice: Speaker
stop: STOP
agenda: Schedules and rules
cancel: Cancel
cancel_schedule: cancel schedule {}
cancel_rule: you may enter {} again
picture: What the camera saw
online: connected
offline: not connected; trying again
not_sent: Not connected, so that was not sent.
no_microphone: The microphone could not be opened. Allow it in the browser's settings for this page.
needs_https: Browsers give the microphone only to localhost and HTTPS. Start car1 with --page-cert.
no_webgl: This browser has no WebGL 2, so the robot cannot be drawn. All else works.

ready_intents: Intents, with no sentence
thinking: asking the model…
in_all: total
accepted_in: accepted in

source_typed: typed
source_voice: heard
source_page: page
source_schedule: scheduled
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
status_succeeded: ✓ succeeded
status_skipped: skipped
status_canceled: canceled
status_aborted: aborted
status_rejected: rejected
reason_stopped: by a stop
reason_earlier_step_failed: an earlier step failed
feedback_distance_remaining_m: "{} m to go"
feedback_time_remaining_s: "{} s"
hearing_idle: waiting for sound
hearing_loading: loading the speech model…
hearing_asleep: listening for the wake word
hearing_awake: listening
hearing_failed: hearing has failed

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
