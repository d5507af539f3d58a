"""Whole documents generate unedited and compile cleanly in time, and each entry is what it would be alone."""

import json
import os
import random
import resource
import subprocess
import tempfile
from pathlib import Path

from corpora import CORPORA, ROOT, TENON, finish

# How many named schemas, tools and outputs of tools each has.
ENTRY_COUNTS = {
    "aisense-openai-tools.json": 51,
    "github-mcp-tools-list.json": 117,
    "linear-mcp-tools.json": 142,
    "mcp-schema.json": 145,
    "openresponses-openapi-3.1.json": 102,
    "petstore-openapi-3.0.yaml": 10,
}
MOST_SECONDS = {"gen": 2, "compile": 30}
WARNINGS = ["-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{ROOT}/runtime/include"]
failures = []


def run(*words, cwd):
    """Returns the output and the seconds of processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = {**os.environ, "CCACHE_DISABLE": "1"}
    done = subprocess.run(words, capture_output=True, text=True, check=False, cwd=cwd, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        failures.append(f"{words}: status {done.returncode}\n{done.stdout[-400:]}{done.stderr[-800:]}")
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_large_document(path, count=400):
    """Each schema refers to an earlier one, so an entry reaches six on average."""
    draw = random.Random(1)
    schemas = {}
    for number in range(count):
        members = {
            "id": {"type": "string", "maxLength": 40},
            f"count{number}": {"type": "integer", "minimum": 0, "description": "How many there are."},
            "state": {"enum": ["on", "off", f"state{number}"]},
            "tags": {"type": "array", "items": {"type": "string"}},
            "ratio": {"type": "number"},
        }
        if number:
            members["parent"] = {"$ref": f"#/$defs/Type{draw.randrange(number)}"}
        schemas[f"Type{number}"] = {"type": "object", "properties": members, "required": ["id"]}
    path.write_text(json.dumps({"$defs": schemas}))


def pointer_to(document, key):
    """By a pointer where that is plain, since it takes another way through the loader."""
    text = document.read_text(encoding="utf-8")
    if "tools" in document.name:
        return key
    return f"/components/schemas/{key}" if "openapi" in text[:2000] else f"/$defs/{key}"


def compare_with_alone(document, entries, folder):
    schemas = json.loads((folder / "whole.schemas.json").read_text(encoding="utf-8"))
    dialects = json.loads((folder / "whole.dialects.json").read_text(encoding="utf-8"))
    for key, entry in entries.items():
        with tempfile.TemporaryDirectory() as alone:
            run(TENON, "gen", f"{document}#{pointer_to(document, key)}", "-o", alone, cwd=folder)
            manifest = json.loads(next(Path(alone).glob("*.manifest.json")).read_text(encoding="utf-8"))
            own = {name: manifest[name] for name in ("json_schema_sha256", "rules_sha256")}
            own["routes"] = {route: found["schema_sha256"] for route, found in manifest["routes"].items()}
            stem = Path(alone, manifest["name"])
            if (
                any(entry[name] != value for name, value in own.items())
                or schemas[key] != json.loads(Path(f"{stem}.schema.json").read_text(encoding="utf-8"))
                or dialects[key]["gbnf"] != Path(f"{stem}.gbnf").read_text(encoding="utf-8")
            ):
                failures.append(f"{document.name}#{key} differs from the same schema alone")


def check(document, entry_count, folder):
    seconds = {"gen": run(TENON, "gen", document, "-o", ".", "--name", "whole", cwd=folder)[1]}
    entries = json.loads((folder / "whole.manifest.json").read_text(encoding="utf-8"))["entries"]
    sources = ["whole.c", "whole_routes.c", "whole_hooks.c"]
    seconds["compile"] = run("cc", "-std=c99", "-O2", *WARNINGS, "-c", *sources, cwd=folder)[1]
    run("c++", "-std=c++17", *WARNINGS, "-fsyntax-only", "-x", "c++", *sources, cwd=folder)
    if len(entries) != entry_count:
        failures.append(f"{document.name} has {len(entries)} entries")
    failures.extend(
        f"{document.name}: {step} is too slow" for step in seconds if seconds[step] > MOST_SECONDS[step]
    )
    compare_with_alone(document, entries, folder)
    # The cases are labelled from each entry alone, and run through the compiled module.
    (folder / "cases.jsonl").write_text(run(TENON, "corpus", document, cwd=folder)[0], encoding="utf-8")
    verdicts = run(TENON, "test", document, "cases.jsonl", cwd=folder)[0].splitlines()[-1:]
    print(
        f"{document.name}: {len(entries)} entries,",
        f"gen {seconds['gen']:.2f} s, -O2 {seconds['compile']:.1f} s,",
        *verdicts,
    )


for name, expected in ENTRY_COUNTS.items():
    with tempfile.TemporaryDirectory() as work:
        check(CORPORA / "documents" / name, expected, Path(work))
with tempfile.TemporaryDirectory() as work:
    write_large_document(Path(work, "large.json"))
    check(Path(work, "large.json"), 400, Path(work))
finish(failures)
