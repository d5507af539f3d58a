"""Decodes every recorded response with the command, and again cut at every byte, and compares the labels."""

import hashlib
import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path


def frame(event_type, payload):
    headers = b""
    for name, value in ((":event-type", event_type), (":message-type", "event")):
        headers += struct.pack(">B", len(name)) + name.encode()
        headers += struct.pack(">BH", 7, len(value)) + value.encode()
    body = json.dumps(payload).encode()
    data = struct.pack(">II", 16 + len(headers) + len(body), len(headers))
    data += struct.pack(">I", zlib.crc32(data)) + headers + body
    return data + struct.pack(">I", zlib.crc32(data))


def forms_of(label, body):
    yield body
    if label["route"] == "bedrock" and label["stream"]:
        yield b"".join(frame(*json.loads(line).popitem()) for line in body.splitlines())


def fault_in(tenon, split, label, body):
    route, status = label["route"], str(label["http_status"])
    command = [tenon, "decode", "-", "--route", route, "--status", status] + ["--stream"] * label["stream"]
    printed = subprocess.run(command, input=body, capture_output=True, check=True).stdout
    cutting = [split, route, status, "stream" if label["stream"] else "whole"]
    if subprocess.run(cutting, input=body, capture_output=True, check=False).stdout != printed:
        return "depends on how it is cut"
    generation = json.loads(printed)
    if generation["finish_reason"] != label["finish"]:
        return f"is {generation['finish_reason']}, not {label['finish']}"
    if label["finish"] != "stop":
        return None
    if "payload_json" in label:
        same = json.loads(generation["payload"]) == label["payload_json"]
    else:
        same = hashlib.sha256(generation["payload"].encode()).hexdigest() == label["payload_sha256"]
    return None if same else "has another payload"


def main(tenon, split, folder):
    labels = [json.loads(line) for line in Path(folder, "index.jsonl").read_text().splitlines()]
    failed = set()
    for label in labels:
        for body in forms_of(label, Path(folder, label["file"]).read_bytes()):
            if fault := fault_in(tenon, split, label, body):
                print(label["file"], fault)
                failed.add(label["file"])
    print(f"{len(labels) - len(failed)} of {len(labels)} recordings decode as labelled, however they are cut")
    return 1 if failed or not labels else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
