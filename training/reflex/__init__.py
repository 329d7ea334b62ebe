"""Trains the stop detector on synthetic speech. See docs/speaking.md."""
