"""From text to clauses. It knows words and phrasings, and nothing of the dialogue or the world."""
