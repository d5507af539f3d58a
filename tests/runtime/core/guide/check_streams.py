"""Streams against the parser, on the corpora, their mutants and each route's shape; and how early they stop.

Usage: check_streams.py FOLLOW [EVERY], where FOLLOW is the program of follow.c. EVERY thins out the schemas.
"""

import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

from check_routes import Dialect, lower
from corpora import dumps, finish, in_parallel, labelled_lines, loads, real_schemas, suite
from mutate import mutants
from random_schemas import random_cases

FOLLOW, EVERY = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1
SHAPING_ROUTES = ("openai-chat", "anthropic-tool", "gemini")
MUTANTS, DRAWS = 12, 16
LEAST_STOPPED = 0.85
failures = []


def follow(case, mode, lines, draws=DRAWS):
    """The outcome and the bytes taken for each (route, text); nothing if the definition is refused."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sample" + case.suffix)
        path.write_text(case.definition, encoding="utf-8")
        stdin = "".join(f"{route} {text}".replace("\n", " ") + "\n" for route, text in lines).encode()
        run = subprocess.run([FOLLOW, path, mode, str(draws)], input=stdin, capture_output=True, check=False)
    output = run.stdout.decode(errors="replace")
    if run.returncode not in (0, 2) or "FAILED" in output:
        failures.append(
            f"{case.name}, {mode}: status {run.returncode}: {output[output.find('FAILED') :][:400]}"
        )
        return []
    return [(outcome, int(taken)) for outcome, taken in map(str.split, output.splitlines())]


def is_json(text):
    try:
        loads(text)
    except ValueError:
        return False
    return True


def in_shapes(case, texts):
    """The texts as a model would write them for each route that changes shapes."""
    try:
        dialects = [lowered for lowered in lower(case) if lowered[0] in SHAPING_ROUTES]
    except subprocess.CalledProcessError:
        return
    for route, text, entry in dialects:
        dialect = Dialect(text)
        is_wrapped = any(finding["name"] == "wrapped-root" for finding in entry["reshaped"])
        for value in (loads(payload, Decimal) for payload in texts if is_json(payload)):
            yield route, dumps(dialect.shape(dialect.root, {"value": value} if is_wrapped else value))


def check(case):
    """Returns how many texts were followed, and the size and bytes taken of each labelled invalid one."""
    texts = [text for text, _ in case.payloads]
    if case.suffix == ".json" and texts and all(map(is_json, texts)):
        texts = mutants(case, MUTANTS)
    canonical = [("-", text) for text in texts]
    count = len(follow(case, "open", canonical)) + len(
        follow(case, "closed", [*canonical, *in_shapes(case, texts)])
    )
    invalid = [text for text, is_valid in case.payloads if not is_valid]
    outcomes = follow(case, "open", [("-", text) for text in invalid], 0) if invalid else []
    return count, [(len(text.encode()), taken) for text, (_, taken) in zip(invalid, outcomes, strict=False)]


def check_group(title, cases, least_stopped=0.0):
    results = in_parallel(check, list(cases)[::EVERY])
    invalid = [pair for _, pairs in results for pair in pairs]
    count, stopped = sum(count for count, _ in results), sum(taken < size for size, taken in invalid)
    print(f"{title}: {count} texts agree with the parser")
    if not count or stopped < least_stopped * len(invalid):
        failures.append(f"{title}: below its floor")
    if least_stopped:
        saved = 1 - sum(taken for _, taken in invalid) / sum(size for size, _ in invalid)
        share = stopped / len(invalid)
        print(f"  {stopped} of {len(invalid)} invalid instances ({share:.1%}) stop before their last byte")
        print(f"  which saves {saved:.1%} of the bytes of them all")


check_group("real schemas", real_schemas(), LEAST_STOPPED)
check_group("exports", [*labelled_lines("exports.jsonl"), *labelled_lines("user-reports.jsonl")])
check_group("test suite", suite("*.json"))
check_group("random schemas", random_cases(200))
finish(failures)
