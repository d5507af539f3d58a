"""Reads the public corpora in place, with exact numbers, and runs payloads through the tenon command."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
CORPORA = Path(os.environ.get("SHARED", ROOT.parent / "shared")) / "corpora"
TENON = os.path.abspath(os.environ.get("TENON", ROOT / "build/tenon"))


@dataclass
class Case:
    name: str
    definition: str  # JSON, or YAML if the suffix says so
    payloads: list  # of (text, is valid)
    suffix: str = ".json"


class Number(Decimal):
    """A number that remembers how it was spelt."""

    def __new__(cls, text):
        number = super().__new__(cls, text)
        number.text = text
        return number

    def __deepcopy__(self, memo):
        return self


def loads(text, number=Number):
    return json.loads(text, parse_float=number)


def dumps(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{dumps(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(dumps, value)) + "]"
    return getattr(value, "text", str(value)) if isinstance(value, Decimal) else json.dumps(value)


def labelled_lines(file):
    for line in (CORPORA / file).read_text(encoding="utf-8").splitlines():
        row = loads(line)
        payloads = [(text, True) for text in row["accept"]] + [(text, False) for text in row["reject"]]
        if "yaml" in row:
            yield Case(row["id"], row["yaml"], payloads, ".yaml")
        else:
            yield Case(row["id"], dumps(row["schema"]), payloads)


def group_case(name, group):
    return Case(name, dumps(group["schema"]), [(dumps(t["data"]), t["valid"]) for t in group["tests"]])


def real_schemas():
    for path in sorted((CORPORA / "real-schemas").glob("*.json")):
        yield group_case(path.stem, loads(path.read_text(encoding="utf-8")))


def suite(pattern):
    left_out = {"refRemote", "vocabulary", "dynamicRef", "format"}
    for path in sorted((CORPORA / "json-schema-test-suite/draft2020-12").glob(pattern)):
        if path.stem not in left_out:
            for group in loads(path.read_text(encoding="utf-8")):
                yield group_case(f"{path.stem}: {group['description']}", group)


def tenon(case, command, *options, stdin=""):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sample" + case.suffix)
        path.write_text(case.definition, encoding="utf-8")
        run = subprocess.run(
            [TENON, command, path, *options], input=stdin.encode(), capture_output=True, check=False
        )
    if run.returncode not in (0, 1, 2) or b"Sanitizer" in run.stderr:
        raise RuntimeError(f"{case.name}: status {run.returncode}\n{run.stderr.decode()}")
    return run


def validate(case, texts, *options):
    """Returns a report for each text, or the diagnostics if the definition is refused."""
    lines = "".join(text.replace("\n", " ") + "\n" for text in texts)
    run = tenon(case, "validate", "--lines", "--json", "--value", *options, stdin=lines)
    if run.returncode == 2:
        return run.stderr.decode()
    reports = [loads(line) for line in run.stdout.decode().split("\n") if line]
    assert len(reports) == len(texts), case.name
    return reports


def is_accepted(report):
    return report["outcome"] == "accepted"


def in_parallel(function, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def finish(failures):
    for failure in failures[:40]:
        print("FAILED", failure)
    sys.exit(f"{len(failures)} failures" if failures else 0)
