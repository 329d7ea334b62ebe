"""Running plans: one step at a time, checking each result."""
