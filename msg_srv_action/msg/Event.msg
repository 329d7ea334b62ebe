# What became of an utterance. docs/ros.md lists the kinds and their data.
string id
string kind
string data  # a JSON object
