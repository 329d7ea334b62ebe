# Something said to the robot: a sentence, or ready intents.
string id          # chosen by the sender; every Event about it carries this id
string text
string intents     # a JSON list of intents, in place of text
string source      # typed, voice, page, mcp or client; with no text, ping or stop (docs/ros.md)
string sender      # tells apart clients of one source; each has its own conversation
string speaker     # an enrolled name; empty when unknown
string doubt       # number, direction, negation or words, when recognition was unsure of one
string[] rivals    # other transcripts that fit the sound nearly as well
bool only_stop     # it may stop the robot and do nothing else, as from a voice that may not command
bool continuation  # spoken right after the previous utterance, as part of it
float32 recognised_ms  # from the end of speech to this text
uint64 epoch       # the gate's, as the sender knew it when the speech began; a later stop overtakes this utterance. 0 means on arrival
