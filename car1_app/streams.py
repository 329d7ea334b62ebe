"""Sentences in, JSON out."""

import json
import sys
from collections.abc import Iterator


def input_lines() -> Iterator[str]:
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        for line in lines:
            yield line.strip()


def print_json(data: object) -> None:
    sys.stdout.buffer.write(json.dumps(data, ensure_ascii=False).encode(errors="replace") + b"\n")
    sys.stdout.flush()
