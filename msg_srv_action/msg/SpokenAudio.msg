# A sentence as the robot plays it. It replaces whatever was to be played from `start` on; no samples means silence.
builtin_interfaces/Time start  # of the first sample, on the wall clock
string text
uint32 sample_rate_hz
int16[] samples                # mono
