"""An outsider checks the first two promises: jsonschema-rs judges mutated instances beside the parser.

On the emitted schema it must agree every time. On the source schema it must accept all that the parser
does, and with --open nothing more, but for the range of a C type. Usage: check_exactness.py [RANDOM [SEED]]
"""

import re
import sys
from decimal import Decimal

import jsonschema_rs
from corpora import (
    finish,
    in_parallel,
    is_accepted,
    labelled_lines,
    loads,
    real_schemas,
    suite,
    validate,
)
from mutate import mutants
from outsider import emitted_schema, outsider
from random_schemas import random_cases

MUTANTS = 40


def is_beyond_json_schema(report):
    return any(
        v["keyword"] in ("nul", "duplicate_key") or v["stage"] == "syntax" for v in report["violations"]
    )


def as_integer_if_whole(text):
    """1.0 is an integer to tenon in every draft, though draft 04 said otherwise."""
    number = Decimal(text)
    return int(number) if number == number.to_integral_value() and abs(number) < 2**64 else number


def source_outsider(case):
    try:
        return outsider(loads(case.definition, Decimal))
    except (ValueError, jsonschema_rs.ReferencingError):
        return None  # it breaks its own metaschema, so the outsider has no opinion


def compare(job):
    case, options = job
    texts = mutants(case, MUTANTS)
    reports = validate(case, texts, *options)
    if isinstance(reports, str):
        return 0, []
    emitted, source, faults = outsider(emitted_schema(case, options)), source_outsider(case), []
    for text, report in zip(texts, reports, strict=True):
        if is_beyond_json_schema(report):
            continue
        value, accepted = loads(text, Decimal), is_accepted(report)
        if emitted.is_valid(value) != accepted:
            faults.append(f"inexact: {case.name} {options} {text[:300]} {report['violations'][:1]}")
        elif source and accepted and not source.is_valid(loads(text, as_integer_if_whole)):
            faults.append(f"unsound: {case.name} {options} {text[:300]}")
        elif source and options and not accepted and source.is_valid(value):
            if case.name.startswith("random") and not re.search(r"\d{19}", text):
                faults.append(f"too strict: {case.name} {text[:300]} {report['violations'][:1]}")
    return len(texts), faults[:1]


def with_json_payloads(case):
    def is_json(text):
        try:
            loads(text)
        except ValueError:
            return False
        return True

    case.payloads = [payload for payload in case.payloads if is_json(payload[0])]
    return case


def main():
    random_count = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    cases = list(random_cases(random_count, *sys.argv[2:]))
    if len(sys.argv) == 1:
        cases += [
            *map(with_json_payloads, labelled_lines("exports.jsonl")),
            *real_schemas(),
            *suite("*.json"),
        ]
    results = in_parallel(compare, [(case, options) for case in cases for options in ([], ["--open"])])
    print(f"exactness: {sum(count for count, _ in results)} instances of {len(cases)} schemas, in both modes")
    finish([fault for _, faults in results for fault in faults])


main()
