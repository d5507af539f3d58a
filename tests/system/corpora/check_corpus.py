"""An outsider checks the labels of `tenon corpus`, and mutants check that it and `tenon diff` have teeth."""

import copy
import json
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

from corpora import (
    Case,
    dumps,
    finish,
    in_parallel,
    is_accepted,
    labelled_lines,
    loads,
    real_schemas,
    tenon,
    validate,
)
from mutate import mutants
from outsider import emitted_schema, outsider
from random_schemas import random_cases

failures = []


def corpus_of(case, *options):
    run = tenon(case, "corpus", *options)
    return (
        [json.loads(line) for line in run.stdout.decode().split("\n") if line]
        if run.returncode == 0
        else None
    )


def holds(row, report):
    label = (row["expect"], row["stage"], row["path"])
    found = [(v["code"], v["stage"], v["path"]) for v in report["violations"]]
    return is_accepted(report) if row["expect"] == "accepted" else label in found


def check_labels(job):
    """Returns the counts of accepted and rejected cases, or None if the definition is refused."""
    case, options = job
    rows = corpus_of(case, *options)
    if rows is None:
        return None
    emitted = outsider(emitted_schema(case, options))
    for row, report in zip(rows, validate(case, [row["payload"] for row in rows], *options), strict=True):
        if emitted.is_valid(loads(row["payload"], Decimal)) != (row["expect"] == "accepted"):
            failures.append(f"the outsider disagrees: {case.name} {options} {str(row)[-400:]}")
            break
        if not holds(row, report):
            failures.append(
                f"the parser disagrees: {case.name} {options} {str(row)[-400:]} {report['violations']}"
            )
            break
    accepted = sum(row["expect"] == "accepted" for row in rows)
    return accepted, len(rows) - accepted


def subschemas(schema):
    if isinstance(schema, dict):
        yield schema
        for key, value in schema.items():
            if key in ("properties", "patternProperties", "$defs"):
                for inner in value.values():
                    yield from subschemas(inner)
            elif key in ("anyOf", "oneOf", "allOf", "prefixItems"):
                for inner in value:
                    yield from subschemas(inner)
            elif key in ("items", "additionalProperties", "propertyNames"):
                yield from subschemas(value)


REMOVABLE = {"type", "enum", "const", "pattern", "format", "multipleOf", "uniqueItems", "items", "$ref"}
REMOVABLE |= {"prefixItems", "propertyNames", "anyOf", "oneOf", "allOf"}
LOWER = {"minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"}
UPPER = {"maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"}


def loosenings(schema):
    """Yields the keywords that change, with None for one that goes."""
    for key, value in schema.items():
        if key in REMOVABLE | LOWER | UPPER:
            yield {key: None}
        if key in UPPER or (key in LOWER and (value > 0 or "inimum" in key)):
            yield {key: value + (1 if key in UPPER else -1)}
        if key.startswith("exclusiveM"):
            yield {key: None, "m" + key[10:]: value}
        if key == "required":
            yield from ({key: [other for other in value if other != name]} for name in value)
        if key == "type" and isinstance(value, str) and value != "null":
            yield from ({key: wider} for wider in [[value, "null"], *["number"] * (value == "integer")])
    if "properties" in schema or "additionalProperties" in schema:
        yield {"additionalProperties": True}


def loosened(case):
    original = loads(case.definition)
    for index, schema in enumerate(subschemas(original)):
        for change in loosenings(schema):
            mutant = copy.deepcopy(original)
            target = list(subschemas(mutant))[index]
            target.update(change)
            for key in [key for key, value in change.items() if value is None]:
                del target[key]
            if mutant != original:
                yield Case(f"{case.name} #{index} {change}", dumps(mutant), case.payloads)


def verdicts(case, texts):
    return [is_accepted(report) for report in validate(case, texts)]


def check_mutant(job):
    """Returns whether the mutant is known to differ, is caught by the corpus, by diff, and with a witness."""
    case, rows, mutant = job
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sample.json").write_text(mutant.definition, encoding="utf-8")
        run = tenon(case, "diff", Path(folder, "sample.json"), "--json")
    if run.returncode == 2:
        assert corpus_of(mutant) is None, run.stderr
        return False, False, False, False  # it is no schema any more
    if "whole module" in validate(mutant, ["1"]):
        return False, False, False, False  # without its root, it is a file of $defs
    witnesses = [c["witness"] for c in json.loads(run.stdout)["changes"] if c["witness"] is not None]
    # Whether it differs in meaning is settled by any payload from any source that tells the two apart.
    others = [row["payload"] for row in corpus_of(mutant)] + mutants(case, 60)
    texts = [row["payload"] for row in rows] + witnesses + others
    differs = [a != b for a, b in zip(verdicts(case, texts), verdicts(mutant, texts), strict=True)]
    if not all(differs[len(rows) : len(rows) + len(witnesses)]):
        failures.append(f"a false witness: {mutant.name}")
    result = any(differs), any(differs[: len(rows)]), run.returncode == 1, bool(witnesses)
    if "-v" in sys.argv and (not all(result) if result[0] else result[2]):
        print("differs, caught, found, witnessed:", result, mutant.name)
    return result


def expect_share(what, count, total, least):
    print(f"{what}: {count} of {total}")
    if total == 0 or count < least * total:
        failures.append(f"{what}: below {least:.0%}")


exports = list(labelled_lines("exports.jsonl"))
counts = in_parallel(check_labels, [(case, []) for case in exports])
expect_share("exports with 3 accepted and 8 rejected cases", sum(a >= 3 and r >= 8 for a, r in counts), 16, 1)

real = list(real_schemas())
counts = in_parallel(check_labels, [(case, []) for case in real])
print(f"real schemas: {sum(sum(count) for count in counts if count)} labels checked")
expect_share("real schemas with an accepted case", sum(bool(c and c[0]) for c in counts), len(real), 0.97)
in_parallel(check_labels, [(case, options) for case in random_cases(100) for options in ([], ["--open"])])

jobs = [(case, rows, mutant) for case in exports for rows in [corpus_of(case)] for mutant in loosened(case)]
different = [result for result in in_parallel(check_mutant, jobs) if result[0]]
print(f"mutants: {len(different)} of {len(jobs)} differ in meaning")
for position, what, least in [
    (1, "caught by the corpus", 0.99),
    (2, "found by diff", 1),
    (3, "with a witness", 0.95),
]:
    expect_share(f"mutants {what}", sum(result[position] for result in different), len(different), least)
finish(failures)
