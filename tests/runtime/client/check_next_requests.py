"""Plays each recording to `tenon ask`, and holds its next request to the one that was accepted."""

import http.server
import json
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from check_calls import MADE_UP

SIGNATURES = {"signature", "thoughtSignature", "encrypted_content"}
RESULTS = {"functionResponse", "toolResult", "tool_use_id", "tool_call_id", "tool_name", "output"}
IDS = {"call_id", "toolUseId", "tool_use_id", "tool_call_id"}
MODELS = {"anthropic": "claude-sonnet-4-5", "bedrock": "claude-sonnet-4-5", "gemini": "gemini-3-pro"}


class Player(http.server.BaseHTTPRequestHandler):
    """Gives the recording to the first request, and an error to the second."""

    def do_POST(self):
        self.server.requests.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        self.send_response(200 if len(self.server.requests) == 1 else 400)
        self.end_headers()
        self.wfile.write(self.server.recording if len(self.server.requests) == 1 else b"{}")

    def log_message(self, *_):
        pass


def next_request(tenon, definition, server, label, folder):
    names = sorted({call["name"] for call in label["calls"]})
    keys = {key: {} for call in label["calls"] for key in call["arguments"]}
    tools = Path(folder, "tools.json")
    tools.write_text(
        json.dumps([{"name": name, "inputSchema": {"type": "object", "properties": keys}} for name in names])
    )
    server.requests = []
    command = [tenon, "ask", definition, "Go", "--route", label["route"], "--tools", tools, "--run", "echo"]
    command += ["--model", MODELS.get(label["route"], "m"), "--url", f"http://127.0.0.1:{server.server_port}"]
    run = subprocess.run(
        command + ["--stream"] * label["stream"], capture_output=True, text=True, check=False
    )
    return server.requests[1] if len(server.requests) == 2 else sys.exit(f"{label['file']}: {run.stderr}")


def leaves(value):
    """Each key with its value, at any depth, but for those inside arguments and results."""
    if isinstance(value, list):
        for item in value:
            yield from leaves(item)
    elif isinstance(value, dict):
        for name, inner in sorted(value.items()):
            is_call_id = name == "id" and ("function" in value or "name" in value) and "call_id" not in value
            yield ("call_id" if is_call_id else name), inner
            if name not in ("args", "arguments", "input", "response"):
                yield from leaves(inner)


def outline(turn, known_ids):
    """A turn's role, ids and signatures, and how many results it holds. Clients make up ids of their own."""
    pairs = list(leaves(turn))
    ids = [value for key, value in pairs if key in IDS and value in known_ids]
    signatures = [
        value.replace("-", "+").replace("_", "/") for key, value in pairs if key in SIGNATURES and value
    ]
    results = 1 if turn.get("role") == "tool" else sum(key in RESULTS for key, _ in pairs)
    return turn.get("role", turn.get("type")), ids, signatures, results


def last_round(request, known_ids):
    """The outlines of all that follows the user's last words."""
    outlines = [
        outline(turn, known_ids)
        for turn in request.get("messages") or request.get("contents") or request["input"]
    ]
    start = max(at for at, (role, _, _, results) in enumerate(outlines) if role == "user" and not results)
    return outlines[start + 1 :]


def main(tenon, definition, corpus):
    labels = [json.loads(line) for line in Path(corpus, "index.jsonl").read_text().splitlines()]
    labels = [label for label in labels if "next_request" in label]
    server = http.server.HTTPServer(("127.0.0.1", 0), Player)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    alike = 0
    with tempfile.TemporaryDirectory() as folder:
        for label in labels:
            server.recording = Path(corpus, label["file"]).read_bytes()
            known_ids = [call["id"] for call in label["calls"] if call["id"]]
            request = next_request(tenon, definition, server, label, folder)
            ours = last_round(request, known_ids)
            theirs = last_round(json.loads(Path(corpus, label["next_request"]).read_text()), known_ids)
            makes_up_ids = MADE_UP in json.dumps(request) and not label["route"].endswith("chat")
            alike += ours == theirs and not makes_up_ids
            if ours != theirs or makes_up_ids:
                print(f"{label['file']} is followed by {str(ours)[:600]}, not {str(theirs)[:600]}")
    print(f"{alike} of {len(labels)} next requests have the recorded ids, signatures and grouping")
    return 0 if labels and alike == len(labels) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
