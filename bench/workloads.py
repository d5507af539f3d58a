#!/usr/bin/env python3
"""Write seeded benchmark workloads. Usage: workloads.py OUTDIR [SEED]

Each workload is NAME.schema.json plus NAME.jsonl: about 4 MB of different valid
documents, one per line, too many for a branch predictor to memorise. A line break
inside a document is stored as CR: turn it into LF after splitting the lines.
"""

import json
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Workload = tuple[Json, Callable[[random.Random], Json], Json]
TOTAL_BYTES = 4_000_000
WORDS = """the a of in after before request latency rose fell database replica cache pool was
exhausted deploy rollback timeout error rate gateway retries queue worker memory disk on
certificate expired configuration changed upstream connection node restarted p99 503""".split()
AWKWARD = ['"quoted"', "line\nbreak", "C:\\logs", "\t", "\x1b[0m", "café", "—", "数据库", "🔥"]
SEVERITIES = ["low", "medium", "high", "critical"]
KINDS = ["observation", "inference"]
LABELS = ["person", "car", "bicycle", "dog", "traffic_light", "truck"]


def record(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties),
            "additionalProperties": False}


def string(limit: int) -> Json:
    return {"type": "string", "maxLength": limit}


def array(items: Json, limit: int) -> Json:
    return {"type": "array", "items": items, "maxItems": limit}


def number(kind: str, low: int, high: int) -> Json:
    return {"type": kind, "minimum": low, "maximum": high}


def enum(values: list[str]) -> Json:
    return {"type": "string", "enum": values}


INVOICE = record(vendor=string(128), total_cents=number("integer", 0, 10**9),
                 line_items=array(string(256), 64))
CLAIM = record(id=string(64), kind=enum(KINDS), statement=string(1024),
               confidence_bps=number("integer", 0, 10000),
               citations=array(record(evidence_id=string(64), locator=string(256)), 16))
ROOT_CAUSE = record(statement=string(1024), claim_ids=array(string(64), 32))
UNKNOWN = record(question=string(1024), attempted_evidence_ids=array(string(64), 32))
INCIDENT = record(schema_version=number("integer", 1, 1000), summary=string(2048),
                  severity=enum(SEVERITIES), claims=array(CLAIM, 512),
                  root_cause={"anyOf": [{"type": "null"}, ROOT_CAUSE]},
                  unknowns=array(UNKNOWN, 128))
DETECTION = record(label=enum(LABELS), score=number("number", 0, 1),
                   box=record(**{side: number("number", 0, 4096) for side in "xywh"}))
DETECTIONS = record(image_id=string(64), detections=array(DETECTION, 256))


def prose(rng: random.Random, low: int, high: int, awkward: float = 0.0) -> str:
    """Return low..high words; with probability `awkward`, one is escaped or non-ASCII."""
    words = rng.choices(WORDS, k=rng.randint(low, high))
    if rng.random() < awkward:
        words[rng.randrange(len(words))] = rng.choice(AWKWARD)
    return " ".join(words)


def invoice(rng: random.Random) -> Json:
    return {"vendor": prose(rng, 1, 3).title(), "total_cents": int(10 ** rng.uniform(2, 7)),
            "line_items": [prose(rng, 2, 5) for _ in range(rng.randint(1, 6))]}


def incident(rng: random.Random, claims: int, spread: int, awkward: float = 0.0) -> Json:
    """Return a report of about `claims` claims; `spread` scales its texts and lists."""
    def text() -> str:
        return prose(rng, 3, 8 * spread, awkward)

    def token(prefix: str) -> str:
        tail = rng.choice(AWKWARD) if rng.random() < awkward else ""
        return f"{prefix}{int(10 ** rng.uniform(0, 4))}{tail}"

    def tokens(prefix: str) -> list[str]:
        return [token(prefix) for _ in range(rng.randint(1, spread + 1))]

    def claim() -> Json:
        citations = [{"evidence_id": name, "locator": token(f"logs/{rng.choice(WORDS)}.log:")}
                     for name in tokens("ev-")]
        return {"id": token("c"), "kind": rng.choice(KINDS), "statement": text(),
                "confidence_bps": rng.randint(0, 10000), "citations": citations}

    count = rng.randint(claims - claims // 4, claims + claims // 4)
    cause = {"statement": text(), "claim_ids": tokens("c")} if rng.random() < 0.7 else None
    return {"schema_version": 1, "summary": text(), "severity": rng.choice(SEVERITIES),
            "claims": [claim() for _ in range(count)], "root_cause": cause,
            "unknowns": [{"question": text(), "attempted_evidence_ids": tokens("ev-")}
                         for _ in range(rng.randint(0, 1 + claims // 4))]}


def detections(rng: random.Random) -> Json:
    found = [{"label": rng.choice(LABELS), "score": round(rng.random(), 4),
              "box": {side: round(rng.uniform(0, 1920), 2) for side in "xywh"}}
             for _ in range(rng.randint(35, 59))]
    return {"image_id": f"frame-{rng.randrange(10**6)}", "detections": found}


def shuffled(rng: random.Random, value: Any) -> Any:
    """Return `value` with the keys of every object in a fresh random order."""
    if isinstance(value, dict):
        return {key: shuffled(rng, value[key]) for key in rng.sample(list(value), len(value))}
    return [shuffled(rng, item) for item in value] if isinstance(value, list) else value


def in_cjk(rng: random.Random, report: Json) -> Json:
    """Return `report` with each statement replaced by as many bytes of CJK text."""
    for claim in report["claims"]:
        claim["statement"] = "".join(chr(rng.randint(0x4E00, 0x9FA5)) for _ in claim["statement"][::3])
    return report


COMPACT: Json = {"separators": (",", ":")}
SPACED: Json = {"separators": (", ", ": ")}
INDENTED: Json = {"indent": 2}
WORKLOADS: dict[str, Workload] = {
    "invoice": (INVOICE, invoice, COMPACT),
    "incident-small": (INCIDENT, lambda rng: incident(rng, 1, 1), COMPACT),
    "incident-medium": (INCIDENT, lambda rng: incident(rng, 10, 3), COMPACT),
    "incident-large": (INCIDENT, lambda rng: incident(rng, 280, 3), COMPACT),
    "incident-cjk": (INCIDENT, lambda rng: in_cjk(rng, incident(rng, 10, 3)), COMPACT),
    "incident-spaced": (INCIDENT, lambda rng: incident(rng, 10, 3), SPACED),
    "incident-indented": (INCIDENT, lambda rng: incident(rng, 10, 3), INDENTED),
    "incident-tabs": (INCIDENT, lambda rng: incident(rng, 10, 3), {"indent": "\t"}),
    "incident-sorted": (INCIDENT, lambda rng: incident(rng, 10, 3), SPACED | {"sort_keys": True}),
    "incident-shuffled": (INCIDENT, lambda rng: shuffled(rng, incident(rng, 10, 3, 0.1)), SPACED),
    "detections": (DETECTIONS, detections, COMPACT),
}


def write_workloads(workloads: dict[str, Workload], argv: list[str]) -> None:
    if len(argv) not in (2, 3):
        sys.exit(f"usage: {argv[0]} OUTDIR [SEED]")
    out, seed = Path(argv[1]), argv[2] if len(argv) == 3 else "1"
    out.mkdir(parents=True, exist_ok=True)
    for name, (schema, make, layout) in workloads.items():
        rng = random.Random(f"{seed}/{name}")
        (out / f"{name}.schema.json").write_bytes(json.dumps(schema, indent=2).encode() + b"\n")
        with (out / f"{name}.jsonl").open("wb") as lines:
            while lines.tell() < TOTAL_BYTES:
                document = json.dumps(make(rng), ensure_ascii=False, **layout).replace("\n", "\r")
                lines.write(document.encode() + b"\n")


if __name__ == "__main__":
    write_workloads(WORKLOADS, sys.argv)
