"""The live page: a small server, and the browser's side in static/."""
