#!/usr/bin/python3
"""Stands in for llama-server: it replies with its model file's name, and never ends a reply to "stall"."""

import json
import os
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def option(name):
    return sys.argv[sys.argv.index(name) + 1]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()

    def do_POST(self):
        question = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]["content"]
        self.send_response(200 if self.headers["Authorization"] == f"Bearer {os.environ['LLAMA_API_KEY']}" else 401)
        self.end_headers()
        choice = {"delta": {"content": Path(option("-m")).stem}, "finish_reason": "" if question == "stall" else "stop"}
        self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\n".encode())
        if question == "stall":
            time.sleep(600)


ThreadingHTTPServer((option("--host"), int(option("--port"))), Handler).serve_forever()
