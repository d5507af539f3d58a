"""`tenon validate --lines` against jsonschema-rs on real schemas. Usage: real.py [STRIDE]"""

import json
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import peers
from harness import TENON, Word, print_table, real_schemas, run, scratch_folder, write_json

VALID_BYTES = 16_000_000
INVALID_BYTES = 1_000_000


class Result(NamedTuple):
    schema: str
    size: int
    tenon: float
    peer: float

    @property
    def ratio(self) -> float:
        return self.peer / self.tenon


def repeat(lines: list[bytes], size: int, path: Path) -> list[bytes]:
    block = b"".join(lines)
    times = size // len(block) + 1
    path.write_bytes(block * times)
    return lines * times


def verdicts(command: list[Word], lines: list[bytes], path: Path) -> list[bool]:
    """Return tenon's verdict on each line, or none if it refuses the schema."""
    path.write_bytes(b"".join(lines))
    output = subprocess.run([*command, "--json"], capture_output=True).stdout
    return [json.loads(line)["outcome"] == "accepted" for line in output.splitlines()]


def measure(name: str, case: Any, folder: Path) -> Iterator[tuple[str, Result]]:
    """Time the instances on whose verdict both sides agree."""
    schema, path = case["schema"], folder / "lines.jsonl"
    command: list[Word] = [
        TENON,
        "validate",
        write_json(folder / "schema.json", schema),
        path,
        "--lines",
        "--open",
    ]
    lines = [
        json.dumps(test["data"], ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
        for test in case["tests"]
    ]
    is_valid = peers.jsonschema_rs_verdict(schema, lines * 20)
    agreed = {
        line: verdict
        for line, verdict in zip(lines, verdicts(command, lines, path), strict=False)
        if verdict == is_valid(line)
    }
    if valid := [line for line in agreed if agreed[line]]:
        check = peers.jsonschema_rs_verdict(schema, valid * 20)
        many = repeat(valid, VALID_BYTES, path)
        yield (
            "valid",
            Result(name, path.stat().st_size, run(command).processor, peers.seconds_for(check, many)),
        )
    if invalid := [line for line in agreed if not agreed[line]]:
        many = repeat(invalid, INVALID_BYTES, path)
        seconds = run([*command, "--json"], status=1).processor
        for row, check in (
            ("invalid, peer lists errors", peers.jsonschema_rs_errors(schema, invalid * 3)),
            ("invalid, peer gives a verdict", is_valid),
        ):
            yield row, Result(name, path.stat().st_size, seconds, peers.seconds_for(check, many))


def summarise(row: str, results: list[Result]) -> list[str]:
    ratios = [result.ratio for result in results]
    return [
        row,
        str(len(results)),
        f"{statistics.geometric_mean(each.size / each.tenon for each in results) / 1e6:.0f}",
        f"{statistics.geometric_mean(each.size / each.peer for each in results) / 1e6:.0f}",
        f"{statistics.geometric_mean(ratios):.2f}",
        str(sum(ratio < 1 for ratio in ratios)),
        str(sum(ratio >= 2 for ratio in ratios)),
    ]


def main(stride: int) -> None:
    rows: dict[str, list[Result]] = defaultdict(list)
    with scratch_folder() as folder:
        for name, case in list(real_schemas().items())[::stride]:
            for row, result in measure(name, case, folder):
                rows[row].append(result)
    print_table(
        "Validating real schemas",
        [
            "instances",
            "schemas",
            "tenon MB/s",
            "jsonschema-rs MB/s",
            "tenon / jsonschema-rs",
            "schemas below 1",
            "at 2 or more",
        ],
        (summarise(row, results) for row, results in rows.items()),
    )
    print_table(
        "The worst of them, on valid instances",
        ["schema", "tenon MB/s", "jsonschema-rs MB/s", "tenon / jsonschema-rs"],
        (
            [
                each.schema,
                f"{each.size / each.tenon / 1e6:.0f}",
                f"{each.size / each.peer / 1e6:.0f}",
                f"{each.ratio:.2f}",
            ]
            for each in sorted(rows["valid"], key=lambda each: each.ratio)[:5]
        ),
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
