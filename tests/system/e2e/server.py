"""Servers of our own on loopback."""

import json
import os
import signal
import socket
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

import psutil

START_SECONDS = 300
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def call(url, body=None):
    """Returns the status and the JSON of the response."""
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"content-type": "application/json"})
    try:
        with DIRECT.open(request, timeout=300) as response:
            return response.status, json.load(response)
    except urllib.error.HTTPError as error:
        return error.code, json.load(error)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_ready(url):
    try:
        return call(url)[0] == 200
    except OSError:
        return False


@contextmanager
def serving(command, environment, ready_url, log_path):
    """Yields the process, which ends with its children however the block is left."""
    # An exit, unlike the default action, passes through the block that ends the server.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit("interrupted"))
    with open(log_path, "wb") as log:
        process = psutil.Popen(["nice", *command], stdout=log, stderr=log, env=environment)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not is_ready(ready_url):
            if process.poll() is not None or time.monotonic() > deadline:
                raise SystemExit(f"{command[0]} did not start: see {log_path}")
            time.sleep(0.1)
        yield process
    finally:
        if process.poll() is None:
            for member in [*process.children(recursive=True), process]:
                member.kill()
        process.wait()


@contextmanager
def llama_server(program, model, threads, log_path, settings=()):
    """Yields the server's URL and its process."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [program, "--model", model, "--host", "127.0.0.1", "--port", str(port)]
    command += ["--threads", str(threads), "--parallel", "1", "--ctx-size", "4096", "--no-warmup", *settings]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LLAMA_")}
    with serving(command, environment, url + "/health", log_path) as process:
        yield url, process
