"""The sentences under sentences/, all model-written and model-labelled."""

from pathlib import Path

from car1_llm.plans import unrolled

FOLDER = Path(__file__).parent / "sentences"


def tree(intents):
    """Intents in the notation of the files. A group's steps follow it in brackets."""
    steps = []
    for intent in intents:
        slots = sorted(f"{k}={format(v, 'g') if type(v) in (int, float) else v}" for k, v in intent.slots.items())
        branches = [f"{word}[{tree(steps)}]" for word, steps in (("", intent.do), ("else ", intent.otherwise)) if steps]
        steps.append(" ".join([intent.name, *slots, *branches]))
    return "; ".join(steps) or "nothing"


def plan(intents):
    """With counted repeats written out."""
    return tree(step for one in intents for step in (unrolled([one]) if "times" in one.slots else [one]))


def cases():
    """(sentence, plan) pairs."""
    for file in sorted(FOLDER.glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("= "):
                steps = (step.split() for step in line[2:].split("; "))
                wanted = "; ".join(" ".join([name, *sorted(slots)]) for name, *slots in steps)
            elif line and not line.startswith("#"):
                yield from ((text, wanted) for text in line.split(" / "))
