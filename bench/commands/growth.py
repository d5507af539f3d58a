"""Each command on a small input, a large one and one ten times larger. Usage: growth.py [COMMAND...]"""

import hashlib
import json
import sys
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from harness import ROOT, TENON, Word, best, print_table, run, scratch_folder, write_json

ROUTE = ["--route", "openai-chat"]
MEMBERS: list[Any] = [
    {"type": "string", "maxLength": 80},
    {"type": "integer", "minimum": 0, "maximum": 999},
    {"enum": ["low", "high"]},
    {"type": "array", "items": {"type": "number"}, "maxItems": 8},
    {"type": ["boolean", "null"]},
]
NOTES = {
    "tenon": 1,
    "name": "notes",
    "limits": {"max_output_bytes": 1 << 26},
    "schema": {
        "type": "object",
        "required": ["notes"],
        "properties": {
            "notes": {
                "type": "array",
                "items": {
                    "type": "object",
                    "required": ["source", "text"],
                    "properties": {"source": {"type": "string"}, "text": {"type": "string"}},
                },
            }
        },
    },
    "rules": [{"cites": "/notes/*/source"}],
}


class Job(NamedTuple):
    unit: str
    sizes: tuple[int, int, int]
    prepare: Callable[[Path, int], list[Word]]  # writes the input, and returns the command's arguments


def made(path: Path, *arguments: Word) -> Path:
    run([TENON, *arguments], path)
    return path


def wide(folder: Path, count: int, description: str = "Before.") -> Path:
    """Write a schema of that many members, in records of ten of which half are required."""

    def record(first: int) -> Any:
        members = {
            f"member_{i}": {**MEMBERS[i % len(MEMBERS)], "description": description}
            for i in range(first, first + 10)
        }
        return {"type": "object", "properties": members, "required": list(members)[::2]}

    records = {f"record_{first}": record(first) for first in range(0, count, 10)}
    return write_json(folder / f"{description}json", {"type": "object", "properties": records})


def test(folder: Path, count: int) -> list[Word]:
    schema = wide(folder, 10)
    cases = made(folder / "corpus.jsonl", "corpus", schema).read_bytes().splitlines(keepends=True)
    (folder / "cases.jsonl").write_bytes(b"".join(islice(cycle(cases), count)))
    return [schema, folder / "cases.jsonl"]


def bind(folder: Path, count: int) -> list[Word]:
    evidence = [
        {"id": f"source-{i}", "sha256": hashlib.sha256(b"%d" % i).hexdigest(), "locators": ["lines:1-9"]}
        for i in range(count)
    ]
    return [
        write_json(folder / "notes.json", NOTES),
        "--evidence",
        write_json(folder / "evidence.json", evidence),
    ]


def decode(folder: Path, count: int) -> list[Word]:
    contract = made(folder / "contract.json", "bind", *bind(folder, count))
    request = made(
        folder / "request.json",
        "request",
        folder / "notes.json",
        *ROUTE,
        "--model",
        "m",
        "--prompt",
        "Take notes.",
        "--contract",
        contract,
    )
    notes = [{"source": f"source-{i}", "text": "The pool was exhausted."} for i in range(count)]
    choice = {"message": {"content": json.dumps({"notes": notes})}, "finish_reason": "stop"}
    response = write_json(folder / "response.json", {"id": "r", "model": "m", "choices": [choice]})
    return [response, *ROUTE, "--request", request, "--contract", contract]


def receipt(folder: Path, count: int) -> list[Word]:
    generation = made(folder / "generation.json", "decode", *decode(folder, count))
    return [folder / "notes.json", "--contract", folder / "contract.json", "--generation", generation]


def verify(folder: Path, count: int) -> list[Word]:
    records = receipt(folder, count)
    return [*records, "--receipt", made(folder / "receipt.json", "receipt", *records)]


def stats(folder: Path, count: int) -> list[Word]:
    attempts = [
        json.loads(line)
        for line in (ROOT / "tests/generator/tools/stats/format1.jsonl").read_bytes().splitlines()
    ]
    with (folder / "log.jsonl").open("w") as log:
        for i, attempt in enumerate(islice(cycle(attempts), count)):
            ask_id = f"{i // len(attempts):08x}{attempt['ask_id'][8:]}"
            print(json.dumps({**attempt, "ask_id": ask_id}, separators=(",", ":")), file=log)
    return [folder / "log.jsonl"]


def turns(folder: Path, count: int) -> list[Word]:
    call = {
        "id": "c",
        "name": "read_log",
        "arguments": '{"lines":9}',
        "result": "The pool was exhausted. " * 8,
    }
    said = [{"role": "user", "text": "Take notes."}, *[{"role": "assistant", "calls": [call]}] * count]
    saved = write_json(folder / "turns.json", {"schema_version": 1, "turns": said})
    return [wide(folder, 10), *ROUTE, "--model", "m", "--conversation", saved]


def attachment(folder: Path, count: int) -> list[Word]:
    (folder / "a.pdf").write_bytes(b"%PDF-1.4\n".ljust(count * 1_000_000))
    return [wide(folder, 10), *ROUTE, "--model", "m", "--prompt", "Take notes.", "--attach", folder / "a.pdf"]


SCHEMA_SIZES = (10, 1_000, 10_000)
RECORD_SIZES = (10, 10_000, 100_000)
JOBS = {
    "gen": Job("members", SCHEMA_SIZES, lambda folder, count: [wide(folder, count), "-o", folder / "out"]),
    "lint": Job("members", SCHEMA_SIZES, lambda folder, count: [wide(folder, count)]),
    "corpus": Job("members", SCHEMA_SIZES, lambda folder, count: [wide(folder, count)]),
    "diff": Job(
        "members", SCHEMA_SIZES, lambda folder, count: [wide(folder, count), wide(folder, count, "After.")]
    ),
    "test": Job("cases", RECORD_SIZES, test),
    "bind": Job("sources", RECORD_SIZES, bind),
    "request --conversation": Job("turns", (200, 2_000, 20_000), turns),
    "request --attach": Job("MB", (1, 2, 20), attachment),
    "decode": Job("sources and citations", RECORD_SIZES, decode),
    "receipt": Job("sources and citations", RECORD_SIZES, receipt),
    "verify": Job("sources and citations", RECORD_SIZES, verify),
    "stats": Job("attempts", (10, 5_000, 50_000), stats),
}


def measure(name: str) -> list[str]:
    job, usages = JOBS[name], []
    for size in job.sizes:
        with scratch_folder() as folder:
            usages.append(best([TENON, name.split()[0], *job.prepare(folder, size)]))
    return [
        f"`{name}`",
        f"{' / '.join(f'{size:,}' for size in job.sizes)} {job.unit}",
        *(f"{usage.processor * 1e3:.1f}" for usage in usages),
        f"{usages[2].processor / usages[1].processor:.1f}",
        " / ".join(f"{usage.megabytes:.0f}" for usage in usages),
    ]


if __name__ == "__main__":
    print_table(
        "Growth",
        ["command", "input", "small ms", "large ms", "ten times ms", "growth", "peak MB"],
        map(measure, sys.argv[1:] or JOBS),
    )
