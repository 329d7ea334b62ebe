# A block of live sound, of 20 to 100 ms.
uint32 sample_rate_hz
uint8 channels   # interleaved
string encoding  # little-endian: s16, s32, f32 or u8
uint8[] data
bool addressed   # the sender's talk button is held, so no wake word is needed
string sender    # tells apart several microphones on the topic; empty if there is one
