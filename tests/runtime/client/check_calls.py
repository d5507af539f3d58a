"""Decodes recorded tool calls, cut at every byte, and holds each turn to the request that followed it."""

import json
import subprocess
import sys
from pathlib import Path

from check_recordings import forms_of

MADE_UP = "call_tenon_"
KEPT = {
    "signature",
    "thoughtSignature",
    "encrypted_content",
    "call_id",
    "toolUseId",
    "tool_use_id",
    "namespace",
}


def run(command, body):
    return subprocess.run(command, input=body, capture_output=True, check=False).stdout


def is_as_labelled(call, label):
    if label["arguments"] is None:
        same = call["arguments"] == label["arguments_text"]
    else:
        same = json.loads(call["arguments"]) == label["arguments"]
    has_id = call["id"] == label["id"] if label["id"] else call["id"].startswith(MADE_UP)
    return same and has_id and call["name"] == label["name"]


def marks_in(value):
    """The ids and signatures, in order. One client respells signatures in URL-safe base64."""
    if isinstance(value, list):
        return [mark for item in value for mark in marks_in(item)]
    if not isinstance(value, dict):
        return []
    is_call = "function" in value or "input" in value
    own = [value[key] for key in sorted(value) if key in KEPT or (key == "id" and is_call)]
    own = [mark.replace("-", "+").replace("_", "/") for mark in own if mark and not mark.startswith(MADE_UP)]
    return own + marks_in([value[key] for key in sorted(value)])


def accepted_turn(request):
    """What the next request holds between its last user turn and the results."""
    if "input" in request:
        items = request["input"]
        start = max(at for at, item in enumerate(items) if item.get("role") == "user") + 1
        return [item for item in items[start:] if item.get("type") != "function_call_output"]
    turns = request.get("messages") or request["contents"]
    return [turn for turn in turns if turn.get("role") in ("assistant", "model")][-1:]


def trouble_with(tenon, split, folder, label, body):
    printed = run([tenon, "decode", "-", "--route", label["route"]] + ["--stream"] * label["stream"], body)
    cutting = [split, label["route"], "200", "stream" if label["stream"] else "whole"]
    turn = run([*cutting, "turn"], body)
    if run(cutting, body) != printed or not turn:
        return "depends on how it is cut"
    calls = json.loads(printed).get("calls", [])
    if len(calls) != len(label["calls"]) or not all(map(is_as_labelled, calls, label["calls"])):
        return f"has other calls: {calls}"
    if len({call["id"] for call in calls}) < len(calls):
        return "repeats an id"
    if bool(json.loads(turn)) != (json.loads(printed)["provider_status"]["reason"] != "malformed_response"):
        return "must have a turn just if it gives a finish reason"
    if "next_request" not in label:
        return None
    theirs = marks_in(accepted_turn(json.loads(Path(folder, label["next_request"]).read_text())))
    ours = marks_in(json.loads(turn))
    made_up_by_them = sum(not call["id"] for call in label["calls"]) * label["route"].endswith("chat")
    if len(theirs) - made_up_by_them != len(ours) or [mark for mark in theirs if mark in ours] != ours:
        return f"sends back {[mark[:12] for mark in ours]}, not {[mark[:12] for mark in theirs]}"
    return None


def main(tenon, split, folder):
    labels = [json.loads(line) for line in Path(folder, "index.jsonl").read_text().splitlines()]
    failed = set()
    for label in labels:
        for body in forms_of(label, Path(folder, label["file"]).read_bytes()):
            if trouble := trouble_with(tenon, split, folder, label, body):
                print(label["file"], trouble)
                failed.add(label["file"])
    print(
        f"{len(labels) - len(failed)} of {len(labels)} recordings give their calls and turn, at any cut"
    )
    return 1 if failed or not labels else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
