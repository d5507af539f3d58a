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
LARGE_COUNT = 400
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


def link_sparsely(draw, number):
    """Each schema refers to an earlier one, so an entry reaches six on average."""
    return [draw.randrange(number)] if number else []


def link_in_a_chain(_, number):
    return [number - 1] if number else []


def link_densely(draw, number):
    """The first 120 all reach one another, and each has two of its own. The last 40 lead into them."""
    if number < 120:
        return [120 + 2 * number, 121 + 2 * number, *(draw.randrange(120) for _ in range(3))]
    return [draw.randrange(120)] if number >= 360 else []


def write_large_document(path, link):
    draw = random.Random(1)
    schemas = {}
    for number in range(LARGE_COUNT):
        members = {
            "id": {"type": "string", "maxLength": 40},
            f"count{number}": {"type": "integer", "minimum": 0, "description": "How many there are."},
            "state": {"enum": ["on", "off", f"state{number}"]},
            "tags": {"type": "array", "items": {"type": "string"}},
            "ratio": {"type": "number"},
        }
        for index, target in enumerate(link(draw, number)):
            reference = {"$ref": f"#/$defs/Type{target}"}
            members[f"link{index}"] = reference if index < 2 else {"anyOf": [{"type": "string"}, reference]}
        schemas[f"Type{number}"] = {"type": "object", "properties": members, "required": ["id"]}
    path.write_text(json.dumps({"$defs": schemas}))


def pointer_to(document, key):
    """By a pointer where that is plain, since it takes another way through the loader."""
    text = document.read_text(encoding="utf-8")
    if "tools" in document.name:
        return key
    return f"/components/schemas/{key}" if "openapi" in text[:2000] else f"/$defs/{key}"


def compare_with_alone(document, entries, folder):
    """A module that is kept in pieces has only the digests of its texts."""
    listing = folder / "whole.schemas.json"
    schemas = json.loads(listing.read_text(encoding="utf-8")) if listing.exists() else None
    for key, entry in entries.items():
        with tempfile.TemporaryDirectory() as alone:
            run(TENON, "gen", f"{document}#{pointer_to(document, key)}", "-o", alone, cwd=folder)
            manifest = json.loads(next(Path(alone).glob("*.manifest.json")).read_text(encoding="utf-8"))
            own = {name: manifest[name] for name in ("json_schema_sha256", "rules_sha256")}
            own["routes"] = {route: found["schema_sha256"] for route, found in manifest["routes"].items()}
            own["grammar_sha256"] = manifest["artifacts"][f"{manifest['name']}.gbnf"]
            schema = json.loads(Path(alone, f"{manifest['name']}.schema.json").read_text(encoding="utf-8"))
            if any(entry[name] != value for name, value in own.items()) or (
                schemas and schemas[key] != schema
            ):
                failures.append(f"{document.name}#{key} differs from the same schema alone")


def check(document, entry_count, folder, stride=1):
    """Every so many of the entries are compared with what they are alone, and run."""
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
    sample = dict(list(entries.items())[::-stride])
    compare_with_alone(document, sample, folder)
    # The cases are labelled from each entry alone, and run through the compiled module.
    picks = [word for key in sample for word in ("--entry", key)] if stride > 1 else []
    (folder / "cases.jsonl").write_text(
        run(TENON, "corpus", document, *picks, cwd=folder)[0], encoding="utf-8"
    )
    verdicts = run(TENON, "test", document, "cases.jsonl", *picks, cwd=folder)[0].splitlines()[-1:]
    print(
        f"{document.name}: {len(entries)} entries,",
        f"gen {seconds['gen']:.2f} s, -O2 {seconds['compile']:.1f} s,",
        *verdicts,
    )


for name, expected in ENTRY_COUNTS.items():
    with tempfile.TemporaryDirectory() as work:
        check(CORPORA / "documents" / name, expected, Path(work))
for name, links in {"sparse": link_sparsely, "chain": link_in_a_chain, "dense": link_densely}.items():
    with tempfile.TemporaryDirectory() as work:
        write_large_document(Path(work, f"{name}.json"), links)
        check(Path(work, f"{name}.json"), LARGE_COUNT, Path(work), stride=150)
finish(failures)
