"""What the benchmarks of commands share: running a program, and printing a table."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

Word = str | Path
TENON = os.environ["TENON"]
SHARED = Path(os.environ["SHARED"])
ROOT = Path(__file__).resolve().parents[2]


class Usage(NamedTuple):
    clock: float
    processor: float
    megabytes: float


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tenon-bench-") as name:
        yield Path(name)


def run(command: Sequence[Word], output: Word = os.devnull, status: int = 0) -> Usage:
    """Run the command once. Any other exit status than the one expected is an error."""
    with tempfile.NamedTemporaryFile("r") as report, open(output, "wb") as sink:
        done = subprocess.run(
            [os.environ["USAGE"], report.name, *command],
            stdin=subprocess.DEVNULL,
            stdout=sink,
            stderr=subprocess.PIPE,
        )
        if done.returncode != status:
            raise RuntimeError(
                f"{command} exits {done.returncode}: {done.stderr[-500:].decode(errors='replace')}"
            )
        clock, processor, kibibytes = map(float, report.read().split())
    return Usage(clock, processor, kibibytes * 1024 / 1e6)


def best(command: Sequence[Word], output: Word = os.devnull, seconds: float = 0.3) -> Usage:
    """Return the least of each figure, over as many runs as it takes to spend that processor time."""
    runs = [run(command, output)]
    while sum(usage.processor for usage in runs) < seconds and len(runs) < 20:
        runs.append(run(command, output))
    return Usage(*map(min, zip(*runs, strict=True)))


def write_json(path: Path, value: Any) -> Path:
    path.write_text(json.dumps(value))
    return path


def real_schemas() -> dict[str, Any]:
    paths = sorted((SHARED / "corpora/real-schemas").glob("*.json"))
    if not paths:
        raise SystemExit(f"no real schemas in {SHARED}/corpora: set SHARED")
    return {path.stem: json.loads(path.read_bytes()) for path in paths}


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
