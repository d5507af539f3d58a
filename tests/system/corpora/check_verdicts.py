"""The verdicts of `tenon validate` against the labels of the public corpora. -v lists every miss."""

import sys

from corpora import (
    CORPORA,
    Case,
    finish,
    in_parallel,
    is_accepted,
    labelled_lines,
    loads,
    real_schemas,
    suite,
    tenon,
    validate,
)

failures = []


def misses_of(case, options):
    """Returns a line for each payload that does not get its label."""
    reports = validate(case, [text for text, _ in case.payloads], *options)
    if isinstance(reports, str):
        error = next(line for line in reports.splitlines() if "error" in line)
        return [f"{case.name}: refused: {error.split('error: ')[-1]}"] * len(case.payloads)
    misses = []
    for (text, valid), report in zip(case.payloads, reports, strict=True):
        if is_accepted(report) and not valid:
            failures.append(f"{case.name} {options}: accepted {text[:200]}")
        if is_accepted(report) != valid:
            misses.append(f"{case.name}: {text[:120]} {report['violations'][:1]}")
    return misses


def score(title, cases, options=(), *, least_payloads=0, least_schemas=0):
    cases = list(cases)
    misses = in_parallel(lambda case: misses_of(case, options), cases)
    total = sum(len(case.payloads) for case in cases)
    right, whole = total - sum(map(len, misses)), sum(not missed for missed in misses)
    print(f"{title}: {right} of {total} verdicts right; {whole} of {len(cases)} schemas wholly right")
    lines = list(dict.fromkeys(line for missed in misses for line in missed))
    if not cases or right < least_payloads or whole < least_schemas:
        failures.extend([f"{title}: below its floor", *lines])
    elif "-v" in sys.argv and (least_payloads or least_schemas):
        print("".join(f"  {line}\n" for line in lines), end="")


def check_syntax():
    files = sorted((CORPORA / "json-parsing/test_parsing").glob("[ny]_*.json"))
    run = tenon(Case("anything", "{}", []), "validate", "--json", *files)
    reports = [loads(line) for line in run.stdout.decode().split("\n") if line]
    wrong = [
        file.name
        for file, report in zip(files, reports, strict=True)
        if any(v["stage"] == "syntax" for v in report["violations"]) != file.name.startswith("n_")
    ]
    print(f"json-parsing: {len(files) - len(wrong)} of {len(files)} files fail or pass syntax as labelled")
    failures.extend(wrong if files else ["json-parsing: no files"])


check_syntax()
score("exports", labelled_lines("exports.jsonl"), least_schemas=16)
score("user reports", labelled_lines("user-reports.jsonl"), least_schemas=16)
score("test suite, required, --open", suite("*.json"), ["--open"], least_payloads=1080)
score("test suite, required, closed", suite("*.json"))
score("test suite, optional, --open", suite("optional/**/*.json"), ["--open"], least_payloads=554)
score("real schemas, --open", real_schemas(), ["--open"], least_schemas=600)
score("real schemas, closed", real_schemas(), least_schemas=564)
finish(failures)
