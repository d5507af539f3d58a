"""Each command keeps to its limits on the large schemas, and their corpora reach their members."""

import json
import re
import resource
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import unquote

from corpora import CORPORA, TENON, finish

FOLDER = CORPORA / "large-schemas"
LEAST_SHARE = 0.98
failures = []


def limit():
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def run(*words, is_limited=True):
    done = subprocess.run(
        [TENON, *words], capture_output=True, text=True, check=False, preexec_fn=limit if is_limited else None
    )
    if done.returncode != 0 or "corpus-cut-short" in done.stderr:
        failures.append(f"{words}: status {done.returncode}\n{done.stdout[-400:]}{done.stderr[-400:]}")
    return done.stdout


def target_of(root, reference):
    for step in unquote(reference).removeprefix("#").split("/")[1:]:
        root = root[step.replace("~1", "/").replace("~0", "~")]
    return root


def conjuncts(root, schema):
    """Yields the schema, and those that always apply with it."""
    if isinstance(schema, dict):
        yield schema
        referred = [target_of(root, schema["$ref"])] if "$ref" in schema else []
        for part in referred + schema.get("allOf", []):
            yield from conjuncts(root, part)


def branches(schema):
    return schema.get("anyOf", []) + schema.get("oneOf", [])


def declared_members(root):
    """A member is an entry of some `properties` that the root leads to."""
    members, seen, queue = set(), set(), [root]
    while queue:
        for part in conjuncts(root, queue.pop()):
            if id(part) not in seen:
                seen.add(id(part))
                members |= {(id(part), key) for key in part.get("properties", {})}
                queue += [*part.get("properties", {}).values(), *part.get("patternProperties", {}).values()]
                queue += [part.get("additionalProperties"), *branches(part)]
                queue += [part.get("items")] if "array" in part.get("type", "array") else []
    return members


def is_ruled_out(part, value):
    """By a missing key, or by the tag of another branch."""
    properties = part.get("properties", {})
    return any(key not in value for key in part.get("required", [])) or any(
        isinstance(properties.get(key), dict) and properties[key].get("const", item) != item
        for key, item in value.items()
    )


def held_members(root, schema, value):
    parts = list(conjuncts(root, schema)) if isinstance(value, dict | list) else []
    if isinstance(value, dict) and any(is_ruled_out(part, value) for part in parts):
        return
    for part in parts:
        for branch in branches(part):
            yield from held_members(root, branch, value)
        for item in value if isinstance(value, list) else []:
            yield from held_members(root, part.get("items"), item)
        for key, item in value.items() if isinstance(value, dict) else []:
            inner = [s for pattern, s in part.get("patternProperties", {}).items() if re.search(pattern, key)]
            if key in part.get("properties", {}):
                yield id(part), key
                inner.append(part["properties"][key])
            for applied in inner or [part.get("additionalProperties")]:
                yield from held_members(root, applied, item)


def check_reach(path, corpus):
    root = json.loads(path.read_text(encoding="utf-8"))
    cases = [json.loads(line) for line in corpus.split("\n") if line]
    payloads = [json.loads(case["payload"]) for case in cases if case["expect"] == "accepted"]
    declared = declared_members(root)
    held = {member for payload in payloads for member in held_members(root, root, payload)}
    print(f"{path.stem}: {len(cases)} cases; accepted ones hold {len(held)} of {len(declared)} members")
    if len(held) < LEAST_SHARE * len(declared):
        failures.append(f"{path.stem}: no case has {sorted(key for _, key in declared - held)[:40]}")


def check_schema(path, folder):
    run("gen", path, "-o", folder / "generated", "--name", "large")
    run("diff", path, path)
    for instance in FOLDER.glob(f"{path.stem}.valid*.json"):
        run("validate", path, instance)
    corpus = run("corpus", path)
    check_reach(path, corpus)
    (folder / "cases.jsonl").write_text(corpus, encoding="utf-8")
    # The limits are tenon's, and this also runs the C compiler.
    run("test", path, folder / "cases.jsonl", is_limited=False)


for name in ("renovate-43", "sarif-2.1.0", "vector"):
    with tempfile.TemporaryDirectory() as temporary:
        check_schema(FOLDER / f"{name}.json", Path(temporary))
finish(failures)
