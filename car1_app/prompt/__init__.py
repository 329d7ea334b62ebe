"""Typing to the robot: at a terminal, or through a pipe."""
