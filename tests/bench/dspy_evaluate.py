"""dspy.Evaluate over a job's rows: it asks the server, runs the program and grades it. Prints how many were right."""

import json
import sys
import threading
from pathlib import Path

import dspy
import runners
from dspy.lm15 import Message, Request

url, folder, jobs, runner_name = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]), sys.argv[4]
system, *turns, last = json.loads((folder / "prompt.json").read_text())
examples = [getattr(Message, turn["role"])(turn["content"]) for turn in turns]
model = dspy.LM("openai/bench", api_base=url, api_key="none", model_type="chat", cache=False)
lane = threading.local()


class Pal(dspy.Module):
    def forward(self, question: str) -> dspy.Prediction:
        asked = Message.user(last["content"].replace("{{question}}", question))
        reply = model(Request(model=model.model, system=system["content"], messages=(*examples, asked))).text
        program = reply.partition("```python\n")[2].partition("```")[0]
        if not hasattr(lane, "run"):
            lane.run = runners.PEERS[runner_name]()
        return dspy.Prediction(answer=lane.run(program))


def is_right(example: dspy.Example, prediction: dspy.Prediction) -> bool:
    return abs(float(prediction.answer) - float(example.target)) < 1e-3


with (folder / "rows.jsonl").open() as lines:
    rows = [dspy.Example(**json.loads(line)).with_inputs("question") for line in lines]
result = dspy.Evaluate(devset=rows, metric=is_right, num_threads=jobs, max_errors=len(rows))(Pal())
print(json.dumps({"correct": sum(bool(score) for _, _, score in result.results)}))
