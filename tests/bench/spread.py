"""Shows that a run spread by GNU parallel, through a LiteLLM proxy before two servers, equals a single run.

Usage: spread.py LITELLM, where LITELLM is the program that `pip install 'litellm[proxy]'` gives.
"""

import contextlib
import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from eval_jobs import chat_server, fenced, write_rows
from measure import BIN
from programs import generate_set

ROWS, SHARDS, JOBS = 1319, 4, 64
PALWB = os.environ.get("PALWB", str(BIN / "palwb"))
KEY = "sk-only-for-this-loopback-proxy"
# Without these, LiteLLM fetches its lists from the internet.
LOCAL_LISTS = ["MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS", "POLICY_TEMPLATES"]


def get(url: str, path: str) -> object:
    with contextlib.closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", path)
        return json.load(connection.getresponse())


@contextlib.contextmanager
def proxy(program: str, servers: list[str]) -> Iterator[str]:
    models = [{"model": "openai/bench", "api_base": url, "api_key": "none"} for url in servers]
    config = {
        "model_list": [{"model_name": "bench", "litellm_params": model} for model in models],
        "general_settings": {"master_key": KEY},
    }
    Path("litellm.yaml").write_text(json.dumps(config))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}/v1"
    command = [program, "--config", "litellm.yaml", "--host", "127.0.0.1", "--port", str(port)]
    environment = os.environ | {f"LITELLM_LOCAL_{name}": "True" for name in LOCAL_LISTS}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with contextlib.suppress(ConnectionError):
                    get(url, "/health/liveliness")
                    break
                time.sleep(0.2)
            yield url
        finally:
            process.terminate()


def without_times(path: str) -> list[object]:
    def kept(members: dict) -> dict:
        return {name: value for name, value in members.items() if not name.endswith("seconds")}

    return [json.loads(line, object_hook=kept) for line in Path(path).read_text().splitlines()]


def main() -> int:
    litellm = str(Path(sys.argv[1]).resolve())
    programs = generate_set()
    replies = fenced(programs)
    # Some rows are wrong and some fail, so that there is more to agree on than being right.
    replies[::7] = ["answer = -1"] * len(replies[::7])
    replies[::31] = ["answer = missing"] * len(replies[::31])
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        chat_server(replies) as first,
        chat_server(replies) as second,
        proxy(litellm, [first, second]) as url,
    ):
        write_rows(Path("rows.jsonl"), programs, ROWS)
        os.environ.update(OPENAI_API_KEY=KEY, PALWB=PALWB)
        evaluate = f'"$PALWB" eval rows.jsonl -m openai:bench --jobs {JOBS}'
        shard = f"PALWB_HOME=home{{}} {evaluate} --base-url {url} --shard {{}}/{SHARDS} --out part{{}}.jsonl"
        subprocess.run(["parallel", f"-j{SHARDS}", shard, ":::", *map(str, range(1, SHARDS + 1))], check=True)
        print("Requests to each server:", [get(server, "/")["answered"] for server in (first, second)], flush=True)
        for command in [
            'PALWB_HOME=merged "$PALWB" merge part*.jsonl --out merged.jsonl',
            f"PALWB_HOME=single {evaluate} --base-url {first} --out single.jsonl",
        ]:
            subprocess.run(command, shell=True, check=True)
        print("Replies without a token count:", Path("merged.jsonl").read_text().count('"tokens":null'))
        merged, single = without_times("merged.jsonl"), without_times("single.jsonl")
    different = [(ours, theirs) for ours, theirs in zip(merged, single, strict=True) if ours != theirs]
    print(f"{len(merged) - len(different)} of {ROWS} lines are equal, apart from times.", *different[:1])
    return 1 if different or len(merged) != ROWS else 0


if __name__ == "__main__":
    sys.exit(main())
