#!/usr/bin/env python3
"""Derive faulty documents from the workloads in a directory. Usage: faults.py DIR

NAME.probes.jsonl breaks or respells each member in turn; every parser must judge each line alike.
NAME.STAGE.jsonl is the workload with one fault of that stage near the end of each document.
"""

import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

LIMITS = [0, 1, 64, 100, 128, 150, 256, 512, 1000, 1024, 2048, 4096, 10000, 16384, 10**6, 10**9]
LENGTHS = [64, 128, 256, 512, 1024, 2048, 16384]
COUNTS = [16, 32, 64, 128, 256, 512, 1024]
LATE_BOUNDS = {
    "invoice": b'"total_cents":',
    "incident-medium": b'"confidence_bps":',
    "detections": b'"h":',
    "contacts-openai": b'"age":',
}
SAMPLES = 12
MOST_PROBE_BYTES = 40_000
MOST_MEMBERS = 8
MOST_PLACES = 32


def dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def escaped(text: str) -> str:
    return f'"\\u{ord(text[0]):04x}{dump(text[1:])[1:]}' if text and text[0].isascii() else dump(text)


def braces(members: list[str]) -> str:
    return "{" + ",".join(members) + "}"


def string_variants(text: str) -> Iterator[str]:
    yield from (escaped(text), '"\\u0000"', '"\\ud800"', '"\\q"', '"\t"', '"\udcff"', '""')
    yield from (dump("é" * (length + extra)) for length in LENGTHS for extra in (0, 1))
    yield from (dump(text + "-"), dump(text[:-1]))
    yield from (dump(text[:i] + other + text[i + 1:]) for i in range(min(len(text), 36)) for other in "09_")


def own_variants(value: Any) -> Iterator[str]:
    yield from ("null", "true", "7", '"x"', "[]", "{}", "nul")
    if isinstance(value, str):
        yield from string_variants(value)
    elif isinstance(value, dict):
        members = [f"{dump(key)}:{dump(item)}" for key, item in value.items()]
        yield from (braces(members[::-1]), braces([*members, '"x":[]']))
        yield braces([f'"k{i}":{dump(next(iter(value.values())))}' for i in range(65)])
        for i, (key, item) in enumerate(itertools.islice(value.items(), MOST_MEMBERS)):
            respelt = f"{escaped(key)}:{dump(item)}"
            yield from (braces(members[:i] + middle + members[i + 1:])
                        for middle in ([], [respelt], [members[i]] * 2, [members[i], respelt]))
    elif isinstance(value, list):
        yield from (dump(value[:1] * (count + extra)) for count in COUNTS for extra in (0, 1))
    elif isinstance(value, int | float):
        yield from ("-1", "-2", "0.5", "1.0", "1e1", "01", "1.")
        yield from (str(limit + extra) for limit in LIMITS for extra in (0, 1))


def variants(value: Any, path: str, seen: set[str]) -> Iterator[str]:
    """Yield texts of `value` with one change each, for every place and type that is not in `seen`."""
    kind = value.get("type", "") if isinstance(value, dict) else ""
    place = f"{path} {type(value).__name__} {kind}"
    if place not in seen and len(seen) < MOST_PLACES:
        seen.add(place)
        yield from own_variants(value)
    marker = "\x7fchanged"
    if isinstance(value, dict):
        for key in itertools.islice(value, MOST_MEMBERS):
            around = dump(value | {key: marker})
            for text in variants(value[key], f"{path}/{key}", seen):
                yield around.replace(dump(marker), text)
    elif isinstance(value, list) and value:
        yield from (f"[{text}]" for text in variants(value[0], f"{path}/*", seen))


def trimmed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: trimmed(item) for key, item in value.items()}
    return [trimmed(item) for item in value[:1]] if isinstance(value, list) else value


def probes(lines: list[bytes]) -> Iterator[bytes]:
    yield from (lines[0] + b" x", lines[0] + b"{}", lines[0] + b" ", lines[0][:-1])
    seen: set[str] = set()
    for line in lines[:SAMPLES]:
        for text in variants(trimmed(json.loads(line)), "", seen):
            if len(text) <= MOST_PROBE_BYTES:
                yield text.encode(errors="surrogateescape")


def below_minimum(line: bytes, key: bytes) -> bytes:
    before, _, after = line.rpartition(key)
    return before + key + b"-1" + after.removeprefix(b"null")


def write(path: Path, lines: Iterator[bytes]) -> None:
    path.write_bytes(b"".join(line + b"\n" for line in lines))


def derive(directory: Path, name: str) -> None:
    lines = (directory / f"{name}.jsonl").read_bytes().split(b"\n")[:-1]
    write(directory / f"{name}.probes.jsonl", probes(lines))
    if key := LATE_BOUNDS.get(name):
        write(directory / f"{name}.syntax.jsonl", (line[:-1] for line in lines))
        write(directory / f"{name}.structure.jsonl", (line[:-1] + b',"x":0}' for line in lines))
        write(directory / f"{name}.semantics.jsonl", (below_minimum(line, key) for line in lines))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: faults.py DIR")
    for schema in sorted(Path(sys.argv[1]).glob("*.schema.json")):
        derive(schema.parent, schema.name.removesuffix(".schema.json"))
