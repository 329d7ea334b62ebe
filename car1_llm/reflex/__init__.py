"""The stop reflex: hears a stop word as it ends, with no wake word, end of turn or transcript."""
