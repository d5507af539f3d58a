"""Inputs of any size for growth.py. Each job writes its input, and returns the command's arguments."""

import hashlib
import json
import random
import string
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from harness import ROOT, TENON, Word, run, write_json
from model_server import ANSWER, completion, model_url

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


def made(path: Path, *arguments: Word) -> Path:
    run([TENON, *arguments], path)
    return path


def record(first: int, description: str = "Before.") -> Any:
    """A schema of ten members, of which half are required."""
    members = {
        f"member_{i}": {**MEMBERS[i % len(MEMBERS)], "description": description}
        for i in range(first, first + 10)
    }
    return {"type": "object", "properties": members, "required": list(members)[::2]}


def wide(folder: Path, count: int, description: str = "Before.") -> Path:
    """Write a schema of that many members."""
    records = {f"record_{first}": record(first, description) for first in range(0, count, 10)}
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


def write_lines(path: Path, values: list[Any]) -> Path:
    path.write_text("".join(json.dumps(value) + "\n" for value in values))
    return path


def tools_list(folder: Path, count: int) -> Path:
    tools = [{"name": f"tool_{i}", "inputSchema": record(10 * i)} for i in range(count)]
    return write_json(folder / "tools.json", {"tools": tools})


def openapi_document(folder: Path, count: int) -> Path:
    """Each schema refers to the first of its group of five."""
    schemas = {f"Schema{i}": record(10 * i) for i in range(count)}
    for i in range(count):
        if i % 5:
            schemas[f"Schema{i}"]["properties"]["owner"] = {"$ref": f"#/components/schemas/Schema{i - i % 5}"}
    return write_json(folder / "api.json", {"openapi": "3.1.0", "components": {"schemas": schemas}})


def offered_tools(folder: Path, count: int) -> list[Word]:
    """Anthropic's is a route that takes any number of tools."""
    model = ["--route", "anthropic", "--model", "claude-sonnet-4-5"]
    return [wide(folder, 10), *model, "--prompt", "Take notes.", "--tools", tools_list(folder, count)]


def tool_output(folder: Path, count: int) -> list[Word]:
    program = folder / "tool"
    program.write_text(f"#!/bin/sh\nyes 'The pool was exhausted.' | head -c {count * 1000}\n")
    program.chmod(0o700)
    tools = write_json(folder / "tools.json", [{"name": "read_log", "inputSchema": {}}])
    model = [*ROUTE, "--model", "m", "--url", model_url()]
    return [wide(folder, 10), "Take notes.", *model, "--tools", tools, "--run", program]


def tasks(folder: Path, count: int) -> list[Word]:
    lines = write_lines(
        folder / "tasks.jsonl", [{"id": i, "prompt": "Take notes. " * 16} for i in range(count)]
    )
    return [wide(folder, 10), *ROUTE, "--model", "m", "--lines", lines]


def asked_tasks(folder: Path, count: int) -> list[Word]:
    return [*tasks(folder, count), "--url", model_url(), "--jobs", "4"]


def finished_tasks(folder: Path, count: int) -> list[Word]:
    arguments = [*asked_tasks(folder, count), "--log", folder / "log.jsonl"]
    made(folder / "outcomes.jsonl", "ask", *arguments)
    return arguments


def batch_results(folder: Path, count: int) -> list[Word]:
    batch = made(folder / "batch.jsonl", "request", *tasks(folder, count))
    response = {"status_code": 200, "body": completion(ANSWER)}
    lines = [{"custom_id": str(i), "response": response} for i in reversed(range(count))]
    results = write_lines(folder / "results.jsonl", lines)
    return [results, "--lines", *ROUTE, "--request", batch, "--judge", wide(folder, 10)]


def events(folder: Path, count: int) -> list[Word]:
    choices: list[Any] = [*[{"delta": {"content": "word"}}] * count, {"delta": {}, "finish_reason": "stop"}]
    chunks = [json.dumps({"id": "r", "model": "m", "choices": [choice]}) for choice in choices]
    (folder / "events.txt").write_text("".join(f"data: {chunk}\n\n" for chunk in [*chunks, "[DONE]"]))
    return [folder / "events.txt", *ROUTE, "--stream"]


def followed_answer(folder: Path, count: int) -> list[Word]:
    notes = [{"source": f"source-{i}", "text": "The pool was exhausted."} for i in range(count)]
    answer = write_json(folder / "answer.json", {"notes": notes})
    return [write_json(folder / "notes.json", NOTES), answer, "--follow", "--schema-only"]


def vocabulary(folder: Path, count: int) -> list[Word]:
    """Random words of 1 to 12 characters, in the form that tests/runtime/mask/tokens.h describes."""
    draw = random.Random(1)
    alphabet = string.ascii_lowercase * 3 + ' ",:{}.0123456789'
    words = ("".join(draw.choices(alphabet, k=draw.randint(1, 12))) for _ in range(count))
    (folder / "tokens").write_text("".join(f"x{word.encode().hex()}\n" for word in words))
    return [folder / "tokens"]
