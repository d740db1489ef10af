"""A plain tracer that prints the same steps as `palwb exec --trace --json`, for a program as simple as the loop."""

import gc
import json
import sys
import types

steps = []
calls = []  # For each open call, what ends its step when it makes a call of its own.


def show(value):
    return f"<function {value.__name__}>" if type(value) is types.FunctionType else repr(value)


def trace_call(frame, _event, _argument):
    """Gives each call a tracer of its own."""
    caller = calls[-1] if calls else None
    place = {"depth": len(calls), "function": frame.f_code.co_name} if caller else {}
    seen = {} if caller else dict(frame.f_locals)
    line, kind = None, None

    def finish_step():
        changed = {}
        for name, value in frame.f_locals.items():
            if name not in seen or seen[name] != value:
                seen[name] = value
                changed[name] = show(value)
        steps.append({"line": line, "changed": changed, **place})
        if kind:
            steps[-1]["kind"] = kind

    def pause():
        nonlocal kind
        finish_step()
        kind = "resume"

    def trace_line(frame, event, argument):
        nonlocal line, kind
        if line:
            finish_step()
        line, kind = frame.f_lineno, None
        if event == "return":
            calls.pop()
            if caller:
                steps[-1]["returned"] = show(argument)
        return trace_line

    if caller:
        caller()
        line, kind = frame.f_lineno, "call"
    calls.append(pause)
    return trace_line


names = {"__builtins__": __builtins__}
with open(sys.argv[1]) as source:  # noqa: PTH123 - importing pathlib would be timed
    code = compile(source.read(), source.name, "exec")
gc.disable()  # Collections would keep walking the steps.
sys.settrace(trace_call)
exec(code, names)
sys.settrace(None)
print(json.dumps({"answer": str(names["answer"]), "steps": steps}, separators=(",", ":")))
