# One sentence for the robot to say.
string id        # of the utterance that it answers
string text
string language  # zh or en
float32 quieter_db  # than the voice's full loudness
