"""Each kind of input when small, large and ten times larger. Usage: growth.py [COMMAND...]"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import inputs
from harness import TENON, Word, best, print_table, scratch_folder
from inputs import wide


class Job(NamedTuple):
    unit: str
    sizes: tuple[int, int, int]
    prepare: Callable[[Path, int], list[Word]]  # writes the input, and returns the command's arguments
    program: str | None = None  # in place of tenon


SCHEMA_SIZES = (10, 1_000, 10_000)
MODULE_SIZES = (10, 100, 1_000)
TASK_SIZES = (10, 1_000, 10_000)
RECORD_SIZES = (10, 10_000, 100_000)
JOBS = {
    "gen": Job("members", SCHEMA_SIZES, lambda folder, count: [wide(folder, count), "-o", folder / "out"]),
    "gen TOOLS": Job(
        "tools", MODULE_SIZES, lambda folder, count: [inputs.tools_list(folder, count), "-o", folder / "out"]
    ),
    "gen OPENAPI": Job(
        "schemas",
        MODULE_SIZES,
        lambda folder, count: [inputs.openapi_document(folder, count), "-o", folder / "out"],
    ),
    "validate --follow": Job("items", RECORD_SIZES, inputs.followed_answer),
    "lint": Job("members", SCHEMA_SIZES, lambda folder, count: [wide(folder, count)]),
    "corpus": Job("members", SCHEMA_SIZES, lambda folder, count: [wide(folder, count)]),
    "diff": Job(
        "members", SCHEMA_SIZES, lambda folder, count: [wide(folder, count), wide(folder, count, "After.")]
    ),
    "test": Job("cases", RECORD_SIZES, inputs.test),
    "bind": Job("sources", RECORD_SIZES, inputs.bind),
    "request --conversation": Job("turns", (200, 2_000, 20_000), inputs.turns),
    "request --attach": Job("MB", (1, 2, 20), inputs.attachment),
    "request --tools": Job("tools", MODULE_SIZES, inputs.offered_tools),
    "request --lines": Job("tasks", (10, 5_000, 50_000), inputs.tasks),
    "ask --lines": Job("tasks", TASK_SIZES, inputs.asked_tasks),
    "ask --lines --log": Job("finished tasks", TASK_SIZES, inputs.finished_tasks),
    "ask --run": Job("KB from a tool", (1, 700, 7_000), inputs.tool_output),
    "decode --stream": Job("events", RECORD_SIZES, inputs.events),
    "decode --lines": Job("results", (10, 5_000, 50_000), inputs.batch_results),
    "decode": Job("sources and citations", RECORD_SIZES, inputs.decode),
    "receipt": Job("sources and citations", RECORD_SIZES, inputs.receipt),
    "verify": Job("sources and citations", RECORD_SIZES, inputs.verify),
    "stats": Job("attempts", (10, 5_000, 50_000), inputs.stats),
    "tenon_vocabulary_new": Job(
        "tokens", (1_000, 128_000, 1_280_000), inputs.vocabulary, os.environ["FOLLOW"]
    ),
}


def measure(name: str) -> list[str]:
    job, usages = JOBS[name], []
    command = [job.program] if job.program else [TENON, name.split()[0]]
    for size in job.sizes:
        with scratch_folder() as folder:
            usages.append(best([*command, *job.prepare(folder, size)]))
    return [
        f"`{name}`",
        f"{' / '.join(f'{size:,}' for size in job.sizes)} {job.unit}",
        *(f"{usage.processor * 1e3:.1f}" for usage in usages),
        f"{usages[2].processor / usages[1].processor:.1f}",
        " / ".join(f"{usage.megabytes:.0f}" for usage in usages),
    ]


if __name__ == "__main__":
    print_table(
        "Growth",
        ["command", "input", "small ms", "large ms", "ten times ms", "growth", "peak MB"],
        map(measure, sys.argv[1:] or JOBS),
    )
