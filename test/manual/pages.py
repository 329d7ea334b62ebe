"""The examples in the README and the manual."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
SENTENCE_HEADINGS = {"English", "中文", "可以说", "sentence"}


def blocks(page, *languages):
    return [code for language, code in FENCE.findall(page.read_text(encoding="utf-8")) if language in languages]


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def commands(page):
    """The words of each command in a shell block, and of each whole `car1` command in the text."""
    scripts = blocks(page, "bash", "sh")
    scripts += [line for block in blocks(page, "console", "") for line in re.findall(r"(?m)^\$ (.*)", block)]
    quoted = re.findall(r"`((?:car1|scripts/run) [a-z]+ [^`]+)`", prose(page))
    scripts += [one for one in quoted if not re.search(r"\b[A-Z]{4,}\b|…", one)]  # these have a placeholder
    for line in "\n".join(scripts).replace("\\\n", " ").splitlines():
        words = shlex.split(line, comments=True)
        while words:
            end = next((index for index, word in enumerate(words) if word in ("|", "&", "&&")), len(words))
            yield words[:end]
            words = words[end + 1 :]


def sentences(page):
    """(section, example) for each example in a table's column of sentences. " · " stands between two examples."""
    section, headings = "", None
    for line in prose(page).splitlines():
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        if not line.startswith("|"):
            section, headings = line.lstrip("# ") if line.startswith("#") else section, None
        elif headings is None:
            headings = cells
        elif not line.startswith("|---"):
            for heading, cell in zip(headings, cells, strict=False):
                if cell and heading in SENTENCE_HEADINGS:
                    yield from ((section, example) for example in cell.split(" · "))


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
