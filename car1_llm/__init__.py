"""Hearing, understanding, dialogue, the executive and speaking."""
