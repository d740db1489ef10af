"""The time from a question to its answer, with one local model and one attempt on every side. See docs/models.md."""

import functools
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from measure import BIN, HERE, PROJECT, RunError, Settings
from questions import QUESTIONS
from table import Row, figure, race

MAX_TOKENS = int(os.environ.get("BENCH_TOKENS") or 256)
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "pal-workbench")

Side = Callable[[str], str | None]


@dataclass
class Tally:
    seconds: float = 0
    answered: int = 0
    right: int = 0

    def add(self, side: Side, question: str) -> None:
        started = time.perf_counter()
        answer = side(question)
        self.seconds += time.perf_counter() - started
        self.answered += answer is not None
        with suppress(TypeError, ValueError):
            self.right += float(answer) == QUESTIONS[question]

    def __str__(self) -> str:
        return f"{figure(self.seconds / len(QUESTIONS))} s, {self.answered} answered, {self.right} right"


@contextmanager
def llama_server(model: Path, *options: str) -> Iterator[str]:
    """Runs the engine as the workbench does, but for the options, and gives its base URL."""
    program = shutil.which("llama-server") or PROJECT / "build" / "engine" / "bin" / "llama-server"
    with socket.create_server(("127.0.0.1", 0)) as finder:
        port = finder.getsockname()[1]
    command = [program, "-m", model, "--host", "127.0.0.1", "--port", str(port), "--parallel", "1", "-c", "8192"]
    with subprocess.Popen([*command, "--cache-ram", "512", *options], stderr=subprocess.DEVNULL) as server:
        try:
            while not is_ready(port):
                if server.poll() is not None:
                    raise RunError(f"llama-server could not load {model}")
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def is_ready(port: int) -> bool:
    with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
        return True
    return False


@contextmanager
def workbench(spec: str, *options: str) -> Iterator[Side]:
    """Each question is a command of its own. The model is loaded beforehand, but has not seen the examples."""
    with tempfile.TemporaryDirectory() as home:
        template = Path(home, "math.pal")
        shipped = (PROJECT / "prompts" / "math.pal").read_text()
        template.write_text(shipped.replace("---\n", f"---\nmax_tokens: {MAX_TOKENS}\nattempts: 1\n", 1))
        run = functools.partial(subprocess.run, capture_output=True, text=True, env={**os.environ, "PALWB_HOME": home})

        def answer(question: str) -> str | None:
            done = run([BIN / "palwb", "ask", question, "-t", template, "--json", "-m", spec, *options])
            if not done.stdout or json.loads(done.stdout)["outcome"] == "model_error":
                raise RunError(done.stderr)
            return json.loads(done.stdout)["answer"]

        try:
            run([BIN / "palwb", "models", "test", spec, *options])
            yield answer
        finally:
            run([BIN / "palwb", "models", "stop"])


@contextmanager
def program_of_thought(address: str) -> Iterator[Side]:
    # The other rows' DSPy no longer has it.
    venv = CACHE / "answering-venv"
    requirements = PROJECT / "packaging" / "requirements-answering.txt"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin" / "pip", "install", "--quiet", "-r", requirements], stdout=sys.stderr, check=True)
    command = [venv / "bin" / "python", HERE / "program_of_thought.py", address, str(MAX_TOKENS)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as peer:

        def read() -> str | None:
            if not (line := peer.stdout.readline()):
                raise RunError("DSPy ended early")
            return json.loads(line)

        def answer(question: str) -> str | None:
            print(question, file=peer.stdin)
            return read()

        read()
        yield answer


def tally(sides: list[Side], alone: Callable[[], AbstractContextManager]) -> list[Tally]:
    """The sides take each question in turn, within `alone`, which may keep other work off a shared machine."""
    tallies = [Tally() for _ in sides]
    for question in QUESTIONS:
        with alone():
            for side, so_far in zip(sides, tallies, strict=True):
                so_far.add(side, question)
    return tallies


def answering(_: Settings, alone: Callable[[], AbstractContextManager] = nullcontext) -> Iterator[Row]:
    model = Path(os.environ.get("BENCH_MODEL") or PROJECT / "build" / "models" / "test-model.gguf").absolute()
    if not model.exists():
        raise RunError(f"{model} is not there; ./dev test installs the engine and the test model")
    with ExitStack() as stack:
        start = stack.enter_context
        sides = [
            start(workbench(f"local:{model}")),
            start(workbench("llamacpp:local", "--base-url", start(llama_server(model, "--no-cache-prompt")))),
            start(program_of_thought(start(llama_server(model)))),
        ]
        ours, *others = tally(sides, alone)
    for name, theirs in zip(["the same with no prefix cache", "DSPy's ProgramOfThought"], others, strict=True):
        row = race(f"A question's answer from {model.stem}", ours.seconds, name, theirs.seconds, 2)
        yield replace(row, ours=str(ours), theirs=str(theirs))
