"""The sentences under sentences/, all model-written and model-labelled."""

from pathlib import Path

FOLDER = Path(__file__).parent / "sentences"


def plan(intents):
    """Intents in the notation of the files."""
    steps = [
        " ".join(
            [
                intent.name,
                *sorted(f"{k}={v if isinstance(v, str) else format(v, 'g')}" for k, v in intent.slots.items()),
            ]
        )
        for intent in intents
    ]
    return "; ".join(steps) or "nothing"


def cases():
    """(sentence, plan) pairs."""
    for file in sorted(FOLDER.glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("= "):
                steps = (step.split() for step in line[2:].split("; "))
                wanted = "; ".join(" ".join([name, *sorted(slots)]) for name, *slots in steps)
            elif line and not line.startswith("#"):
                yield from ((text, wanted) for text in line.split(" / "))
