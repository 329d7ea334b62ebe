wake_words: [hey robot]

# Whisper reads this as what was said before, and leans toward its words and its way of writing.
prompt: "{names}. Please go there and bring it here, then turn around and walk half a meter."
name_separator: ", "
clause_separator: ", "
full_stop: "."

# Nobody says more words than this, so a longer transcript was made up. A Chinese character counts as a word.
max_words_per_s: 7

# Rewrites, applied in order, under which easily confused sounds are spelt alike.
blurs:
  - ["^wr", r]
  - ["^kn", n]
  - ["wh", w]
  - ["^h(?=[aeiou])", ""]
  - ["ph", f]
  - ["gh", ""]
  - ["(?<=..)e$", ""]
  - ["[aeiouy]+", a]
  - ["ck|[cqg]", k]
  - ["d", t]
  - ["b", p]
  - ["z", s]
  - ["v", f]
  - ["m", n]
  - ['(.)\1', '\1']

# Never taken for another word.
negations: [not, dont, never, no, cant, cannot, wont, didnt, shouldnt, stop]
# Put before a command, these forbid it. Each command is heard against them; the first is the one most easily lost.
forbidding: ["Don't "]
# These mark a remark or a question. They are taken for another word only within a known name.
kept: [i, he, she, we, they, his, her, was, were, did, went, is, will, who, why, what, when, how, if]

# After the reflex has braked, the robot goes on by itself only if the talk round it has at least this many words,
talk_words: 3
# and none of these,
stop_words: [stop, stops, stopped, stopping, halt, freeze, don't move, do not move, hold it, stand still]
# and, unless it has twice as many, nothing that sounds like one of these.
stops_by_sound: [stop, halt, freeze]

# A short sentence that sounds like one of these is heard against it, with no wake word. The grammar must read each as a cry.
cries: [Help me, Help help, Somebody help, Please help, I need help, I fell down, I've fallen, I can't get up, I can't breathe,
        My chest hurts, I'm bleeding, I'm choking, There's a fire, I smell gas, I smell smoke, Call an ambulance, Call a doctor]
# Said to the robot, these mean something else. Said alone with no wake word, each is taken for the cry after it.
lone_cries: {help: "Help, help!"}
