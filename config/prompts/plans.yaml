# For small models. Every token costs about 10 ms on an RK3576, so no place or object is listed.
# There is no worked example, since the smallest models answer with a copy of it.
intent: |-
  Robot skills: {skills}
  Left is +deg. Format: [{{"intent":skill,slot:value}}], or [] for chat.
  Convert to one-line JSON: {sentence}

correction: |-
  You wrote: {answer}
  Result: {result}
  Write the whole list again.

# For large models, after the chat prompt.
tools: >-
  Move only through tool calls, and only when the user's last message asks for it. Give every step of the plan in one
  message, in order. Copy names and numbers from the user's words, and add none of your own. Read-only tools may be
  called first. If a call fails, correct it and give the whole plan again.

unreadable: The answer was cut short, or was not valid JSON.
