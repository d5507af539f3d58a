"""Recomputes digests with an independent implementation of RFC 8785."""

import hashlib
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import rfc8785

TENON, EXAMPLE = sys.argv[1:]
DEFINITION = "examples/incident/incident.yaml"


def digest(value):
    return hashlib.sha256(rfc8785.dumps(value)).hexdigest()


def run(*command):
    done = subprocess.run(command, capture_output=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def check_records(contract, generation, receipt):
    assert contract["evidence_manifest_sha256"] == digest(contract["evidence"])
    assert receipt["contract_sha256"] == digest(contract)
    assert receipt["generation_sha256"] == digest(generation)
    payload = generation.get("payload")
    assert receipt["payload_sha256"] == (
        None if payload is None else hashlib.sha256(payload.encode()).hexdigest()
    )


def check_pinned():
    lines = run(EXAMPLE, "--records").splitlines()
    records = [json.loads(line) for line in lines]
    assert lines == [rfc8785.dumps(record) for record in records]
    check_records(*records[:3])
    pinned = Path("examples/incident/expected.txt").read_text().split()[-8:]
    assert pinned[1::2] == [digest(record) for record in records]


def draw_text(draw):
    return "".join(draw.choices('a"\\/\n\x01\x7f\xe9\u2028\ufb33\U0001f602', k=draw.randrange(1, 12)))


def save(path, record, draw):
    """As another program might: in any order, with any spacing and escapes."""
    shuffled = dict(draw.sample(list(record.items()), len(record)))
    text = json.dumps(shuffled, ensure_ascii=draw.random() < 0.5, indent=draw.choice([None, 2]))
    path.write_text(text, encoding="utf-8")
    return path


def check_written_by_others(folder, draw):
    contract = json.loads(run(TENON, "bind", DEFINITION, "--evidence", "examples/incident/evidence.json"))
    for _ in range(100):
        contract["evidence"] = [{"sha256": "0" * 64, "id": draw_text(draw), "locators": [draw_text(draw)]}]
        contract["evidence_manifest_sha256"] = digest(contract["evidence"])
        contract["settings"] = {draw_text(draw): [draw_text(draw), -5, True] for _ in range(4)}
        generation = {"schema_version": 1, "contract_sha256": digest(contract)}
        for field in draw.sample(["route", "model_release", "finish_reason", "payload", "refusal"], 4):
            generation[field] = draw.choice([None, draw_text(draw), draw_text(draw) + "\0"])
        files = [
            "--contract",
            save(folder / "c", contract, draw),
            "--generation",
            save(folder / "g", generation, draw),
        ]
        line = run(TENON, "receipt", DEFINITION, *files)
        assert line == rfc8785.dumps(json.loads(line)) + b"\n"
        check_records(contract, generation, json.loads(line))


check_pinned()
with tempfile.TemporaryDirectory() as name:
    check_written_by_others(Path(name), random.Random(8785))
print("digests agree with rfc8785")
