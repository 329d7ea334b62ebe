# One sentence for the robot to say.
string id        # of the utterance that it answers
string text
string language  # zh or en
