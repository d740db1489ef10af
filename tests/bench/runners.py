"""Times one peer: `runners.py NAME`.

Standard input is {"programs", "rounds", "lanes"}, where a lane is a process that runs one program at a time.
Standard output is a {"seconds", "answers"} for each round. Importing and starting the peer are not timed.
"""

import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from measure import DENO_IMPORTS
from programs import CALL, SHORT

Runner = Callable[[str], object]

PYTHON = str(Path(sys.base_prefix, "bin", "python3"))


def fresh_python(*flags: str) -> Runner:
    # The same limits that our worker gives the numeric libraries.
    environment = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    return lambda code: subprocess.check_output(
        [PYTHON, *flags, "-c", code + "print(answer, end='')"], env=environment
    ).decode()


def plain_exec() -> Runner:
    def run(code: str) -> object:
        names = {}
        signal.alarm(10)
        try:
            exec(code, names)
        finally:
            signal.alarm(0)
        return names["answer"]

    return run


def dspy_interpreter():
    from dspy import PythonInterpreter

    interpreter = PythonInterpreter()
    # Added to its own commands, since a custom one would switch off its start-up cache.
    for command in (interpreter.deno_command, interpreter._deno_run):
        command.insert(2, DENO_IMPORTS)
    return interpreter


def dspy_reused() -> Runner:
    interpreter = dspy_interpreter()
    return lambda code: interpreter.execute(code + "str(answer)")


def dspy_first() -> Runner:
    dspy_interpreter()

    # Kept, so that shutting down is not timed.
    interpreters = []

    def run(code: str) -> object:
        interpreters.append(dspy_interpreter())
        return interpreters[-1].execute(code + "str(answer)")

    return run


def smolagents() -> Runner:
    from smolagents.local_python_executor import LocalPythonExecutor

    # Its time limit costs a thread for each program.
    executor = LocalPythonExecutor([], timeout_seconds=None)
    executor.send_tools({})
    return lambda code: executor(code + "answer").output


def monty() -> Runner:
    from pydantic_monty import Monty

    pool = Monty().__enter__()

    def run(code: str) -> object:
        with pool.checkout() as session:
            return session.feed_run(code + "answer")

    return run


def pysnooper() -> Runner:
    from pysnooper import snoop

    def run(code: str) -> object:
        # It reads the lines that it logs from a file.
        with tempfile.NamedTemporaryFile("w", suffix=".py") as source:
            source.write(code)
            source.flush()
            names = {}
            exec(compile(code.removesuffix(CALL), source.name, "exec"), names)
            return snoop(io.StringIO(), color=False)(names["solution"])()

    return run


PEERS: dict[str, Callable[[], Runner]] = {
    "bare-python": lambda: fresh_python("-I", "-S"),
    "python": lambda: fresh_python("-I"),
    "exec": plain_exec,
    "dspy": dspy_reused,
    "dspy-first": dspy_first,
    "smolagents": smolagents,
    "monty": monty,
    "pysnooper": pysnooper,
}

runner: Runner


def start(peer: str) -> None:
    global runner
    runner = PEERS[peer]()
    runner(SHORT.code)


def answer(code: str) -> str:
    try:
        return str(runner(code))
    except Exception as error:
        return repr(error)


def run_round(lanes: ProcessPoolExecutor, programs: list[str], batch: int) -> dict:
    started = time.perf_counter()
    answers = list(lanes.map(answer, programs, chunksize=batch))
    return {"seconds": time.perf_counter() - started, "answers": answers}


def main() -> None:
    request = json.load(sys.stdin)
    programs, lane_count = request["programs"], request["lanes"]
    # Whatever a peer or a program prints must not mix with the report.
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    # Large batches keep the hand-over to the lanes out of the figures.
    batch = max(1, len(programs) // (4 * lane_count))
    with report, ProcessPoolExecutor(lane_count, initializer=start, initargs=(sys.argv[1],)) as lanes:
        list(lanes.map(time.sleep, [0.5] * lane_count))  # Until every lane has started.
        json.dump([run_round(lanes, programs, batch) for _ in range(request["rounds"])], report)


if __name__ == "__main__":
    main()
