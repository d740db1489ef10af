"""Answers with DSPy's ProgramOfThought: `program_of_thought.py BASE_URL MAX_TOKENS`.

Each line of standard input is a question, and each line of standard output is its answer as JSON, or null. The first
line printed only says that DSPy and its interpreter have started. The interpreter is reused, which is its quickest way.
"""

import json
import os
import sys

import dspy
from measure import DENO_IMPORTS


def main() -> None:
    # Whatever DSPy or a program prints must not mix with the report.
    report = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    address, tokens = sys.argv[1], int(sys.argv[2])
    model = dspy.LM("openai/local", api_base=address, api_key="none", temperature=0, max_tokens=tokens, cache=False)
    dspy.configure(lm=model)
    solver = dspy.ProgramOfThought("question -> answer", max_iters=1)
    interpreter = dspy.PythonInterpreter()
    interpreter.deno_command.insert(2, DENO_IMPORTS)
    interpreter.execute("1")
    print("null", file=report)
    for question in sys.stdin:
        try:
            answer = solver(interpreter, question=question.strip()).answer
        except Exception as error:
            print(f"DSPy gave up: {str(error)[:200]!r}", file=sys.stderr)
            answer = None
        print(json.dumps(answer), file=report)
    interpreter.shutdown()


if __name__ == "__main__":
    main()
