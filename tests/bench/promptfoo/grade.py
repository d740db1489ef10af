"""promptfoo's Python assertion: it runs the reply's program, unconfined, and grades the answer."""


def get_assert(output: str, context: dict) -> bool:
    names = {}
    exec(output.partition("```python\n")[2].partition("```")[0], names)
    return abs(float(names["answer"]) - float(context["vars"]["target"])) < 1e-3
