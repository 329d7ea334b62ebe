"""The action servers, their arbiter, and the gate."""
