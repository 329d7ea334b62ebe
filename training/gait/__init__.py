"""Training the gait policy. Nothing here is installed."""
