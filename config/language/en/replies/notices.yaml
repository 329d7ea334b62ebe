# Faults, for the topic `notice`. A cause that a library or a server gave is added on a line of its own.
notice_node_died: "{node} died, and is being restarted."
notice_node_froze: "{node} froze, and is being restarted."
notice_node_failed: "{node} cannot run. Its error is in car1's terminal."

notice_no_camera_images: There are no camera images, so objects are detected from geometry instead.
notice_battery_empty: The battery is empty, so the robot cannot move. Restart car1 for a full one.
notice_gait_replaced: The gait policy failed again, so the hand-written trot has taken over.

notice_cannot_hear: The robot cannot hear.
notice_one_speech_model: Hearing goes on with its first model alone.
notice_bad_sound: Some sound could not be used.
notice_not_recognised: A sentence could not be recognised.
notice_voiceprint_fault: The robot cannot tell or store whose voice this is.
notice_no_portaudio: "No microphone: PortAudio is missing (sudo apt install libportaudio2)."
notice_no_microphone: No microphone works on the robot's computer.
notice_microphone_silent: The robot's microphone is silent. Is it muted?
notice_microphone_works: The robot's microphone works again.

notice_no_loudspeaker: The robot's loudspeaker does not work.
notice_voice_silent: The voice {voice} is not available, so its replies are only written.
notice_cannot_draw: The page cannot draw this map.
