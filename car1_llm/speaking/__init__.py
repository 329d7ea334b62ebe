"""The robot's voice: synthesis, playing, being interrupted, and not hearing itself."""
