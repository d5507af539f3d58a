"""Generated parsers compile without warnings, and give the verdicts and values that `tenon validate` gives.

Usage: check_compiled.py GROUP...   The exports run under gcc, clang and C++, with sanitizers.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from corpora import (
    ROOT,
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
from mutate import mutants
from random_schemas import random_cases

STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{ROOT}/runtime/include"]
SANITIZE = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
OTHER_COMPILERS = [["clang", "-std=c99"], ["g++", "-std=c++11", "-xc++"], ["clang++", "-std=c++17", "-xc++"]]
BATCH = 40  # parsers in one translation unit, which also shows that their names do not clash


def run(folder, *command, stdin=b""):
    result = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, check=False)
    if result.returncode != 0:
        raise RuntimeError(f"{command[0]} ended with {result.returncode}:\n{result.stderr.decode()[:3000]}")
    return result.stdout.decode()


def build_runtime(folder, flags):
    sources = [*(ROOT / "runtime/core").rglob("*.c"), ROOT / "tests/system/corpora/driver.c"]
    includes = [f"-I{ROOT}/runtime/include", f"-I{ROOT}/runtime/core"]

    def compile_one(source):
        run(folder, "gcc", "-c", *includes, *flags, source, "-o", f"{source.parent.name}_{source.stem}.o")

    in_parallel(compile_one, sources)
    return list(Path(folder).glob("*.o"))


def accepted_cases(case, options):
    cases = map(json.loads, tenon(case, "corpus", *options).stdout.splitlines())
    return [row["payload"] for row in cases if row["expect"] == "accepted" and "payload" in row]


def texts_of(case):
    try:
        return mutants(case, 20)
    except ValueError:  # YAML, or a payload that is deliberately not JSON
        return [text for text, _ in case.payloads]


def answer(report):
    return (
        ("accepted", report["value"])
        if is_accepted(report)
        else ("rejected", report["violations"][0]["code"])
    )


def generate(folder, jobs):
    """Returns (name of the parser, case, texts, reports) for each definition that loads."""
    parsers = []
    for index, (case, options) in enumerate(jobs):
        texts = texts_of(case) + accepted_cases(case, [o for o in options if o == "--open"])
        reports = validate(case, texts, *options)
        if not isinstance(reports, str):
            assert tenon(case, "gen", "-o", folder, "--name", f"p{index}", *options).returncode == 0, (
                case.name
            )
            parsers.append((f"p{index}", case, texts, reports))
    names = [name for name, *_ in parsers]
    includes = "".join(f'#include "{name}{part}.c"\n' for name in names for part in ("", "_hooks", "_routes"))
    table = ", ".join(f"&{name}_definition" for name in names)
    array = "const struct tenon_definition *const definitions[]"
    Path(folder, "all.c").write_text(f"{includes}extern {array};\n{array} = {{{table}}};\n")
    return parsers


def check_batch(jobs, runtime, flags, compilers):
    with tempfile.TemporaryDirectory() as folder:
        parsers = generate(folder, jobs)
        lines = [
            (index, text.replace("\n", " ")) for index, parser in enumerate(parsers) for text in parser[2]
        ]
        try:
            for compiler in compilers:
                run(folder, *compiler, *STRICT, "-fsyntax-only", "all.c")
            run(folder, "gcc", "-std=c99", *STRICT, *flags, "all.c", *runtime, "-o", "driver")
            output = run(folder, "./driver", stdin="".join(f"{i} {text}\n" for i, text in lines).encode())
        except RuntimeError as error:
            return 0, 0, [f"{[(name, case.name) for name, case, *_ in parsers]}: {error}"]
    expected = [
        (case, text, report) for _, case, *rest in parsers for text, report in zip(*rest, strict=True)
    ]
    faults = []
    for (case, text, report), line in zip(expected, output.split("\n")[:-1], strict=True):
        status, detail = line.split(" ", 1)
        if (status, loads(detail) if status == "accepted" else detail) != answer(report):
            faults.append(f"{case.name}: {text[:200]} gives {line[:200]} compiled, but {report}")
    return len(parsers), len(lines), faults


def check(title, cases, modes, flags, compilers):
    jobs = [(case, options) for case in cases for options in modes]
    size = min(BATCH, (len(jobs) + 1) // 2)
    with tempfile.TemporaryDirectory() as folder:
        runtime = build_runtime(folder, flags)
        batches = [jobs[start : start + size] for start in range(0, len(jobs), size)]
        results = in_parallel(lambda batch: check_batch(batch, runtime, flags, compilers), batches)
    parsers, payloads = (sum(result[i] for result in results) for i in (0, 1))
    print(f"{title}: {parsers} parsers compiled, {payloads} payloads compared")
    return [fault for *_, faults in results for fault in faults]


BOTH = [[], ["--open"]]
GROUPS = {
    "exports": lambda: (
        [*labelled_lines("exports.jsonl"), *labelled_lines("user-reports.jsonl")],
        [[]],
        SANITIZE,
        OTHER_COMPILERS,
    ),
    "real-schemas": lambda: (real_schemas(), BOTH, ["-O0"], []),
    "suite": lambda: (suite("*.json"), [["--open"]], ["-O0"], OTHER_COMPILERS[:2]),
    "random": lambda: (random_cases(80), BOTH, ["-O0", *SANITIZE[1:]], OTHER_COMPILERS[:2]),
}
finish([fault for group in sys.argv[1:] for fault in check(group, *GROUPS[group]())])
