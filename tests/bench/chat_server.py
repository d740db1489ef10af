"""A cheap OpenAI-compatible server on loopback, which answers "Case N." with the Nth of its replies.

It reads a JSON list of replies from standard input, prints its port, and serves until it is ended. GET tells how many
requests it has answered.
"""

import asyncio
import json
import re
import sys

CASE = re.compile(rb"Case (\d+)\.")
USAGE = {"prompt_tokens": 700, "completion_tokens": 120, "total_tokens": 820}
HEAD = {"id": "chat", "model": "bench", "created": 1}


def response(body: str, kind: str = "application/json") -> bytes:
    data = body.encode()
    return f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data


def whole(text: str) -> bytes:
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    return response(json.dumps({**HEAD, "object": "chat.completion", "choices": [choice], "usage": USAGE}))


def streamed(text: str) -> bytes:
    events = [
        {"choices": [{"index": 0, "delta": {"role": "assistant", "content": text}}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]},
        {"choices": [], "usage": USAGE},
    ]
    lines = [json.dumps({**HEAD, "object": "chat.completion.chunk", **event}) for event in events]
    return response("".join(f"data: {line}\n\n" for line in [*lines, "[DONE]"]), "text/event-stream")


async def serve(replies: list[str], delay: float) -> None:
    prepared = [(whole(reply), streamed(reply)) for reply in replies]
    answered = 0

    async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        nonlocal answered
        try:
            while head := await reader.readuntil(b"\r\n\r\n"):
                if head.startswith(b"GET"):
                    writer.write(response(json.dumps({"answered": answered})))
                    continue
                body = await reader.readexactly(int(re.search(rb"(?i)content-length: *(\d+)", head)[1]))
                if delay:
                    await asyncio.sleep(delay)
                streams = re.search(rb'"stream": ?true', body) is not None
                answered += 1
                writer.write(prepared[int(CASE.findall(body)[-1]) % len(prepared)][streams])
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    server = await asyncio.start_server(converse, "127.0.0.1", 0, backlog=2048)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(json.load(sys.stdin), float(sys.argv[1])))
