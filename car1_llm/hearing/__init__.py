"""Hearing: audio in, utterances out."""
