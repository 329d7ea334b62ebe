"""Knowing who is speaking. Voiceprints never leave the machine, and no sound is kept."""
