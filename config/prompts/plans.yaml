# For small models. Every token costs about 10 ms on an RK3576, so names are listed only up to 300 tokens in all.
# There is no worked example, since the smallest models answer with a copy of it.
intent: |-
  Robot skills: {skills} repeat(times,do)
  Places: {places}
  Objects: {objects}
  Left is +deg. Format: [{{"intent":skill,slot:value}}], or [] for chat.
  Convert to one-line JSON: {sentence}

# For small models, when the grammar reads all of a command but a description in it.
gap:
  place: |-
    Request: {sentence}
    Which place in the home is "{words}"? Choose one of these: {options}.
    Answer with one word.
  object: |-
    Request: {sentence}
    Which object is "{words}"? Choose one of these: {options}.
    Answer with one word.

# For small models, before a plan is offered for what may be small talk. The first kind is talk.
kind: |-
  Classify the message as "chat" (conversation, a question, entertainment) or "errand" (the robot must go somewhere or bring something). Answer with one word.
  Message: {sentence}
kinds: [chat, errand]

correction: |-
  You wrote: {answer}
  Result: {result}
  Write the whole list again.

# For large models, after the chat prompt.
tools: >-
  Move only through tool calls, and only when the user's last message asks for it or states a need that you can meet.
  Give every step of the plan in one message, in order. Use common sense to choose among the places and objects below;
  the user is asked before anything that they did not say is done. Read-only tools may be called first. If a call fails,
  correct it and give the whole plan again. What the robot knows now:
steps: 'Steps, each as {"intent": a tool''s name, "slots": its arguments}'
groups:
  repeat: Do the steps `times` in all, or for `duration_s`, or `until` a stop or an obstacle.
  for_each: Do the steps for each object, room or place. Write "*" as the steps' location, or as their object for any kind.
  if: Do the steps if the test holds when the plan gets there, and otherwise those under `else`.
  with_limits: Do the steps no faster than `speed_mps`, and never enter the places in `keep_out`.
  schedule: Do the steps later, `after_s` or `at` HH:MM, once `on` a day or on `days` such as "mon,fri"; or when a test holds.

# For large models, in place of a user's message, after a task has failed or has looked for something.
what_next: >-
  The task in `last_task` has ended. If the user still lacks what they wanted and another plan could give it, call its
  tools, and it will be offered to them. Otherwise call nothing.

unreadable: The answer was cut short, or was not valid JSON.
trial: turn left 30 degrees  # what `car1 doctor` asks
