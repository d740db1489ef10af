#!/usr/bin/python3
"""Put GSM8K's own numbers back into GSM-Hard's programs, to have right programs for further questions.

Each program quotes its first question in its docstring. The rows go to standard output, for hints.py, where the few
that count as wrong only show that a number could not be put back.
"""

import argparse
import json
import re
from pathlib import Path

NUMBER = r"\d[\d,]*(?:\.\d+)?"


def key_of(question: str) -> str:
    return re.sub(r"\W+", "", question)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="JSON Lines of question and reply")
    parser.add_argument("gsm8k", type=Path, help="JSON Lines of question and answer")
    parser.add_argument("--skip", type=int, default=660, help="how many of GSM8K's first questions to leave out")
    arguments = parser.parse_args()

    rows = map(json.loads, arguments.gsm8k.read_text().splitlines()[arguments.skip :])
    originals = {key_of(row["question"]): row for row in rows}
    for row in map(json.loads, arguments.programs.read_text().splitlines()):
        quoted = re.search(r'"""(.*?)"""', row["reply"], re.DOTALL)
        if original := quoted and originals.pop(key_of(quoted[1]), None):
            program = row["reply"]
            numbers = re.findall(NUMBER, row["question"]), re.findall(NUMBER, original["question"])
            for new, old in zip(*numbers, strict=False):
                if new != old:
                    program = program.replace(new.replace(",", ""), old.replace(",", ""))
            target = original["answer"].rpartition("#### ")[2]
            print(json.dumps({"question": original["question"], "reply": program, "target": target}))


if __name__ == "__main__":
    main()
