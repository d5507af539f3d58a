"""A stand-in for a model on the loopback address. Offered tools, it calls the first once; then it answers."""

import json
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

ANSWER = {"content": '{"record_0": null}'}


def completion(message: Any) -> Any:
    return {"id": "r", "model": "m", "choices": [{"message": message, "finish_reason": "stop"}]}


def reply_to(request: Any) -> Any:
    if "tools" not in request or request["messages"][-1]["role"] == "tool":
        return ANSWER
    function = {"name": request["tools"][0]["function"]["name"], "arguments": "{}"}
    return {"tool_calls": [{"id": "c", "type": "function", "function": function}]}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(completion(reply_to(request))).encode()
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body))


@cache
def model_url() -> str:
    """Start the server, which lasts as long as this process."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"
