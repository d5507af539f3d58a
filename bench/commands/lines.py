"""`tenon validate --lines` against its peers, on more jobs, and on more lines. Usage: lines.py WORKLOADS"""

import json
import math
import os
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import peers
from harness import TENON, Word, best, print_table, run, scratch_folder

LINE_COUNTS = {
    "invoice": 1_000_000,
    "incident-small": 1_000_000,
    "incident-medium": 30_000,
    "incident-shuffled": 30_000,
    "detections": 30_000,
}
ROUNDS = 3


def write_lines(workloads: Path, name: str, count: int, path: Path) -> list[bytes]:
    lines = list(islice(cycle((workloads / f"{name}.jsonl").read_bytes().splitlines(keepends=True)), count))
    with path.open("wb") as file:
        file.writelines(lines)
    return lines


def command(workloads: Path, name: str, path: Path) -> list[Word]:
    return [TENON, "validate", workloads / f"{name}.schema.json", path, "--lines"]


def compare(workloads: Path, name: str, count: int, path: Path) -> list[str]:
    lines = write_lines(workloads, name, count, path)
    schema = json.loads((workloads / f"{name}.schema.json").read_bytes())
    checks = [
        peers.jsonschema_rs_verdict(schema, lines[:2000]),
        peers.msgspec_value(schema),
        peers.pydantic_value(schema),
    ]
    if not all(map(checks[0], lines)):
        raise SystemExit(f"{name}: jsonschema-rs rejects a line")
    seconds = [math.inf] * (1 + len(checks))
    for _ in range(ROUNDS):
        taken = [run(command(workloads, name, path)).processor]
        taken += [peers.seconds_for(check, lines) for check in checks]
        seconds = list(map(min, seconds, taken))
    return [
        name,
        f"{count:,}",
        *(f"{path.stat().st_size / 1e6 / each:.0f}" for each in seconds),
        *(f"{each / seconds[0]:.2f}" for each in seconds[1:]),
    ]


def scale(workloads: Path, path: Path) -> Iterator[list[str]]:
    cores = os.cpu_count() or 1
    for count in (10_000, 100_000, 1_000_000):
        write_lines(workloads, "incident-small", count, path)
        for jobs in sorted({1, min(2, cores), min(4, cores), cores}):
            usage = best([*command(workloads, "incident-small", path), "--jobs", str(jobs)], seconds=2)
            yield [
                f"{count:,}",
                str(jobs),
                f"{usage.clock * 1e3:.0f}",
                f"{path.stat().st_size / 1e6 / usage.clock:.0f}",
                f"{usage.megabytes:.1f}",
            ]


def main(workloads: Path) -> None:
    names = ["jsonschema-rs", "msgspec", "pydantic"]
    with scratch_folder() as folder:
        path = folder / "lines.jsonl"
        print_table(
            "Validating lines",
            [
                "workload",
                "lines",
                *(f"{name} MB/s" for name in ["tenon", *names]),
                *(f"tenon / {name}" for name in names),
            ],
            (compare(workloads, name, count, path) for name, count in LINE_COUNTS.items()),
        )
        print_table(
            "Jobs and memory", ["lines", "jobs", "ms on the clock", "MB/s", "peak MB"], scale(workloads, path)
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
