"""Asking an OpenAI-compatible language model about the sentences that the grammar cannot read."""
