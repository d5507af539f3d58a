"""What `tenon gen` takes with all routes, and what the C compiler takes for its output."""

import json
import os
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from harness import (
    ROOT,
    SHARED,
    TENON,
    Word,
    best,
    print_table,
    real_schemas,
    run,
    scratch_folder,
    write_json,
)


class Survey(NamedTuple):
    name: str
    schema: Any
    seconds: float
    source_size: int


def gen(schema: Any, folder: Path) -> list[Word]:
    return [TENON, "gen", write_json(folder / "subject.json", schema), "-o", folder / "out"]


def survey(schemas: dict[str, Any], folder: Path) -> list[Survey]:
    """Return the schemas that gen takes, the quickest first."""
    found = []
    for name, schema in schemas.items():
        try:
            seconds = run(gen(schema, folder)).processor
        except RuntimeError as refusal:
            if " exits 2: " not in str(refusal):
                raise
        else:
            found.append(Survey(name, schema, seconds, (folder / "out/subject.c").stat().st_size))
    return sorted(found, key=lambda each: each.seconds)


def rows(folder: Path) -> Iterator[list[str]]:
    cases = map(json.loads, (SHARED / "corpora/exports.jsonl").read_bytes().splitlines())
    exports = survey({case["id"]: case["schema"] for case in cases}, folder)
    real = survey({name: case["schema"] for name, case in real_schemas().items()}, folder)
    compiler = [*shlex.split(os.environ["CC"]), "-O2", "-c", "-o", os.devnull, f"-I{ROOT}/runtime/include"]
    for role, subject in {
        f"median of {len(exports)} exports": exports[len(exports) // 2],
        "slowest export": exports[-1],
        f"median of {len(real)} real schemas": real[len(real) // 2],
        "largest real schema": max(real, key=lambda each: len(json.dumps(each.schema))),
        "slowest real schema": real[-1],
        "largest output": max(real, key=lambda each: each.source_size),
    }.items():
        usage = best(gen(subject.schema, folder))
        compiling = sum(run([*compiler, source]).processor for source in folder.glob("out/*.c"))
        yield [
            f"{role}: {subject.name}",
            f"{len(json.dumps(subject.schema)) / 1e3:.1f}",
            f"{usage.processor * 1e3:.1f}",
            f"{usage.megabytes:.0f}",
            f"{subject.source_size / 1e3:.0f}",
            f"{compiling:.2f}",
        ]


def main() -> None:
    with scratch_folder() as folder:
        print_table(
            "Generating", ["schema", "KB", "gen ms", "peak MB", "KB of NAME.c", "cc -O2 s"], rows(folder)
        )


if __name__ == "__main__":
    main()
