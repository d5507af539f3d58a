"""Each dialect must lie in its provider's subset, and carry every valid instance there and back.

Instances are put into shape by reading the dialect alone, as a model would. One that cannot be said, or
reads back as another value, is a failure, unless it is no function call and the manifest has warned of it.
Usage: check_routes.py [all | random COUNT]
"""

import sys
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path

import jsonschema_rs
from corpora import (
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
from random_schemas import random_cases
from subsets import SUBSETS, anthropic_counts, resolve, types_of, walk

FUNCTION_CALLS = ("Glaiveai2K", "BFCL", "JME", "MCPspec")
MUST_LOWER = ("openai-chat", "anthropic", "gemini")
LEAST_SHARE = 0.97
KNOWN_LOSSES = {"JME_1"}  # has pattern keys beside its members, which the strict routes cannot ask for


class Dialect:
    def __init__(self, text):
        self.root = loads(text, Decimal)
        self.validators = {}
        for schema in list(walk(self.root)):
            if schema.get("type") == "OBJECT":  # Gemini writes only the declared properties
                schema["additionalProperties"] = False
            if isinstance(schema.get("type"), str):
                schema["type"] = schema["type"].lower()
            if schema.pop("nullable", False):
                inner = dict(schema)
                schema.clear()
                schema["anyOf"] = [inner, {"type": "null"}]

    def validator_for(self, schema):
        bare_root = {key: part for key, part in self.root.items() if key != "$defs"}
        whole = {"allOf": [{key: part for key, part in schema.items() if key != "$defs"}]}
        whole["$defs"] = {**self.root.get("$defs", {}), "the-root": bare_root}
        text = dumps(whole).replace('"$ref":"#"', '"$ref":"#/$defs/the-root"')
        return jsonschema_rs.validator_for(loads(text, Decimal), validate_formats=True)

    def accepts(self, schema, value):
        if id(schema) not in self.validators:
            self.validators[id(schema)] = self.validator_for(schema)
        return self.validators[id(schema)].is_valid(loads(dumps(value), Decimal))

    def shape(self, schema, value):
        if not isinstance(schema, dict) or not isinstance(value, dict | list):
            return value
        if "$ref" in schema:
            return self.shape(resolve(self.root, schema["$ref"]), value)
        if "anyOf" in schema:
            shapes = ((branch, self.shape(branch, value)) for branch in schema["anyOf"])
            return next((shaped for branch, shaped in shapes if self.accepts(branch, shaped)), value)
        return self.shape_list(schema, value) if isinstance(value, list) else self.shape_object(schema, value)

    def shape_list(self, schema, items):
        schemas = schema.get("prefixItems", []) + [schema.get("items")] * len(items)
        return [self.shape(item_schema, item) for item_schema, item in zip(schemas, items, strict=False)]

    def shape_object(self, schema, members):
        if types_of(schema) == ["array"] and list(schema["items"].get("properties", {})) == ["key", "value"]:
            return self.shape_list(schema, [{"key": key, "value": item} for key, item in members.items()])
        declared, others = schema.get("properties", {}), schema.get("additionalProperties")
        shaped = {key: self.shape(declared.get(key, others), item) for key, item in members.items()}
        if "_other_keys" in declared:
            others = {key: shaped.pop(key) for key in members if key not in declared}
            shaped["_other_keys"] = self.shape(declared["_other_keys"], others)
        return dict.fromkeys(schema.get("required", [])) | shaped


def lower(case):
    """The text and the manifest's entry of each route that can carry the schema."""
    with tempfile.TemporaryDirectory() as folder:
        tenon(case, "gen", "-o", folder, "--name", "sample", "--small").check_returncode()
        entries = loads(Path(folder, "sample.manifest.json").read_text(encoding="utf-8"))["routes"]
        return [
            (route, Path(folder, entry["file"]).read_text(encoding="utf-8"), entry)
            for route, entry in entries.items()
            if route in SUBSETS
        ]


def only_gains_nulls(value, back):
    if isinstance(value, dict) and isinstance(back, dict):
        return value.keys() <= back.keys() and all(only_gains_nulls(value.get(k), back[k]) for k in back)
    if isinstance(value, list) and isinstance(back, list):
        return len(value) == len(back) and all(map(only_gains_nulls, value, back))
    return value == back


def round_trips(case, route, entry, dialect, values):
    """Yields, for each value, its outcome and, unless it came back equal, what happened to it."""
    is_wrapped = any(finding["name"] == "wrapped-root" for finding in entry["reshaped"])
    answers = [dialect.shape(dialect.root, {"value": value} if is_wrapped else value) for value in values]
    reports = validate(case, list(map(dumps, answers)), "--route", route)
    for value, answer, report in zip(values, answers, reports, strict=True):
        if not dialect.accepts(dialect.root, answer):
            yield "unsayable", f"the dialect refuses {dumps(answer)[:200]}"
        elif not is_accepted(report) or report["value"] != value:
            is_nulled = is_accepted(report) and only_gains_nulls(value, report["value"])
            story = f"{dumps(answer)[:200]} reads back as {dumps(report)[:300]}"
            yield "nulled" if is_nulled else "changed", story
        else:
            yield "equal", None


def is_warned_of(outcome, entry):
    names = {finding["name"] for finding in entry["unsayable"]}
    causes = {"nulled": {"unsayable-absence", "unsayable-branch"}, "changed": names - {"unsayable-absence"}}
    return bool(names & causes.get(outcome, names))


def check(case):
    reports = validate(case, [text for text, is_valid in case.payloads if is_valid])
    counts, faults = Counter(), []
    if isinstance(reports, str):
        return counts, faults
    values = [report["value"] for report in reports if is_accepted(report)]
    must_be_lossless = case.name.startswith(FUNCTION_CALLS) and case.name not in KNOWN_LOSSES
    counts.update(valid=len(reports), accepted=len(values))
    for route, text, entry in lower(case):
        counts[route, "lowered"] += 1
        faults += [f"{case.name}, {route}: {fault}" for fault in sorted(set(SUBSETS[route](loads(text))))]
        noted = {finding["name"] for finding in entry["over-some-limit"]}
        if route == "anthropic" and noted != set(anthropic_counts(loads(text))):
            faults.append(f"{case.name}, {route}: the limits that are passed are not {sorted(noted)}")
        for outcome, story in round_trips(case, route, entry, Dialect(text), values) if values else ():
            counts[route, outcome] += 1
            if story and (must_be_lossless or not is_warned_of(outcome, entry)):
                faults.append(f"{case.name}, {route}: {story}")
    return counts, faults


def check_group(title, cases):
    results = in_parallel(check, cases)
    counts = sum((counts for counts, _ in results), Counter())
    print(
        f"{title}: {len(cases)} schemas; {counts['accepted']} of {counts['valid']} instances pass when closed"
    )
    for route in SUBSETS:
        outcomes = ("lowered", "equal", "unsayable", "nulled", "changed")
        print(f"  {route:20}", *(f"{counts[route, what]:4} {what}" for what in outcomes))
    return counts, [fault for _, faults in results for fault in faults]


def with_mutants(case):
    case.payloads = [(text, True) for text in mutants(case, 20)]
    return case


def main():
    if sys.argv[1:2] == ["random"]:
        finish(check_group("random", list(map(with_mutants, random_cases(int(sys.argv[2])))))[1])
    real = list(real_schemas())
    calls = [case for case in real if case.name.startswith(FUNCTION_CALLS)]
    counts, faults = check_group("function calls", calls)
    faults += [f"too few lower to {r}" for r in MUST_LOWER if counts[r, "lowered"] < LEAST_SHARE * len(calls)]
    labelled = [*labelled_lines("exports.jsonl"), *labelled_lines("user-reports.jsonl")]
    counts, more_faults = check_group("exports and reports", labelled)
    faults += more_faults + [
        f"an export reads back changed from {r}" for r in SUBSETS if counts[r, "changed"]
    ]
    if sys.argv[1:] == ["all"]:
        faults += check_group("other real schemas", [case for case in real if case not in calls])[1]
    finish(faults)


if __name__ == "__main__":
    main()
