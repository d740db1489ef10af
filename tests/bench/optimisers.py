"""Measures `palwb optimize` beside DSPy's BootstrapFewShot, alone and with random search, on one live model.

Run it with the Python that has packaging/requirements-bench.txt. All sides start from the same prompt, get the same
rows, have one attempt for each, and run their programs through `palwb exec`.
"""

import argparse
import contextlib
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import dspy
from dspy.adapters.base import Prompt
from dspy.lm15 import Message
from measure import BIN

PALWB = os.environ.get("PALWB", str(BIN / "palwb"))
MARK = "THE QUESTION"
Json = dict[str, Any]


def palwb(*arguments: object, program: str = "") -> Json:
    command = [PALWB, *map(str, arguments), "--json"]
    done = subprocess.run(command, input=program, capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def read_rows(path: Path) -> list[Json]:
    """In the form of SVAMP or of GSM8K."""
    rows = {}
    for record in map(json.loads, path.read_text().splitlines()):
        label = str(record.get("target", record.get("answer"))).rpartition("####")[2]
        rows[record.get("input", record.get("question")).strip()] = float(label.replace(",", ""))
    return [{"question": question, "target": target} for question, target in rows.items()]


class SameTurns(dspy.Adapter):
    """Sends the template's own turns with DSPy's examples after them, and counts the requests that differ."""

    def __init__(self, messages: list[Json]) -> None:
        super().__init__()
        self.messages = messages
        self.sent: set[str] = set()

    def format(self, signature: type[dspy.Signature], demos: list[Json], inputs: Json) -> Prompt:
        system, *turns, last = self.messages

        def asking(question: str) -> Json:
            return {"role": "user", "content": last["content"].replace(MARK, question)}

        for demo in demos:
            turns += [asking(demo["question"]), {"role": "assistant", "content": f"```python\n{demo['program']}\n```"}]
        turns.append(asking(inputs["question"]))
        self.sent.add(json.dumps(turns))
        return Prompt([getattr(Message, turn["role"])(turn["content"]) for turn in turns], system["content"])

    def parse(self, signature: type[dspy.Signature], completion: str) -> Json:
        fences = re.findall(r"```(?:python)?\n(.*?)```", completion, re.DOTALL)
        return {"program": ("\n".join(fences) or completion).strip()}


class Pal(dspy.Module):
    def __init__(self, template: str) -> None:
        super().__init__()
        self.template = template
        self.write = dspy.Predict("question -> program")

    def forward(self, question: str) -> dspy.Prediction:
        program = self.write(question=question).program
        return dspy.Prediction(answer=palwb("exec", "-", "-t", self.template, program=program or "pass")["answer"])


def is_right(example: dspy.Example, prediction: dspy.Prediction, trace: object = None) -> bool:
    try:
        return abs(float(prediction.answer) - example.target) < 1e-3
    except (TypeError, ValueError):
        return False


def report(side: str, calls: int, right: int, rows: int) -> None:
    print(f"| {side} | {calls} | {right} of {rows} |", file=sys.__stdout__, flush=True)


def measure_ours(options: argparse.Namespace, files: dict[str, Path]) -> None:
    model = ["-t", options.template, "-m", f"openai:{options.model}", "--base-url", options.url]
    model += ["--attempts", 1, "--jobs", options.jobs]
    rows = options.test_rows
    before = palwb("eval", files["test"], *model)["correct"]
    report("the original", 0, before, rows)
    result = palwb(
        *("optimize", files["training"], "--validation", files["validation"], "--test", files["test"], *model),
        *("--test-rows", rows, "--budget", options.budget + 2 * rows, "--seed", options.seed),
        *("--examples", options.examples, "--out", files["test"].with_name("optimised.pal")),
    )
    # The original's test rows came from the cache.
    calls = result["paid"]["calls"] - (rows if result["test"] else 0)
    report("`palwb optimize`", calls, result["test"]["after"]["correct"] if result["test"] else before, rows)
    print(result["conclusion"], result["candidates"], file=sys.stderr)


def measure_dspy(options: argparse.Namespace, parts: dict[str, list[Json]], folder: Path) -> None:
    rows = {name: [dspy.Example(**row).with_inputs("question") for row in part] for name, part in parts.items()}
    request = palwb("render", MARK, "-t", options.template)
    dspy.configure_cache(enable_disk_cache=False, enable_memory_cache=True, disk_cache_dir=str(folder))
    model = dspy.LM(
        f"openai/{options.model}",
        api_base=options.url,
        api_key=os.environ.get("OPENAI_API_KEY", "none"),
        model_type="chat",
        temperature=0,
        max_tokens=request["max_tokens"],
        stop=request["stop"] or None,
    )
    # The rows have labels but no programs, so there are no labelled examples to add.
    settings = {"metric": is_right, "max_bootstrapped_demos": options.examples, "max_labeled_demos": 0}
    search = dspy.BootstrapFewShotWithRandomSearch(**settings, num_threads=options.jobs)

    def compile_within_budget(adapter: SameTurns) -> dspy.Module:
        """Tries one more candidate while the last one's cost fits again. The cache answers for the earlier ones."""
        seeds, before = [-3, -1], 0
        while True:
            best = search.compile(
                Pal(options.template), trainset=rows["training"], valset=rows["validation"], restrict=seeds
            )
            each = (len(adapter.sent) - before) / (1 if before else 2)
            before = len(adapter.sent)
            if before + each > options.budget or seeds[-1] + 1 == search.num_candidate_sets:
                return best
            seeds.append(seeds[-1] + 1)

    def compile_once(adapter: SameTurns) -> dspy.Module:
        return dspy.BootstrapFewShot(**settings).compile(Pal(options.template), trainset=rows["training"])

    for side, compile_with in ("`BootstrapFewShot`", compile_once), ("with random search", compile_within_budget):
        adapter = SameTurns(request["messages"])
        dspy.configure(lm=model, adapter=adapter)
        program = compile_with(adapter)
        calls = len(adapter.sent)
        tested = dspy.Evaluate(devset=rows["test"], metric=is_right, num_threads=options.jobs)(program)
        report(side, calls, sum(bool(score) for _, _, score in tested.results), len(rows["test"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="an OpenAI-compatible server, such as http://127.0.0.1:11434/v1")
    parser.add_argument("model")
    parser.add_argument("dataset", type=Path, help="JSON Lines with numbers for labels, such as GSM8K or SVAMP")
    parser.add_argument("--template", default="math", help="one with a system turn and fenced programs")
    parser.add_argument("--budget", type=int, default=600, help="model calls for each side's search, without its test")
    parser.add_argument("--validation-rows", type=int, default=60)
    parser.add_argument("--test-rows", type=int, default=200)
    parser.add_argument("--examples", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    rows = read_rows(options.dataset)
    random.Random(options.seed).shuffle(rows)
    held = options.test_rows + options.validation_rows
    parts = {"test": rows[: options.test_rows], "validation": rows[options.test_rows : held], "training": rows[held:]}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["PALWB_HOME"] = scratch
        files = {name: folder / f"{name}.jsonl" for name in parts}
        for name, part in parts.items():
            files[name].write_text("".join(json.dumps(row) + "\n" for row in part))
        print("| | calls to search | right in the test |\n|---|--:|--:|", flush=True)
        with contextlib.redirect_stdout(sys.stderr):
            measure_ours(options, files)
            measure_dspy(options, parts, folder)


if __name__ == "__main__":
    main()
