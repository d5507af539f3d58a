"""jiter's partial mode, which parses the whole prefix again at each chunk. Usage: partial.py FOLDER"""

import sys
import time
from importlib.metadata import version
from pathlib import Path

import jiter
from harness import print_table

CHUNKS = (4, 64)
SECONDS = 1.0


def megabytes_a_second(documents: list[bytes], chunk: int) -> float:
    """Follow documents until the time is up, and return the speed over those that were followed."""
    size, start = 0, time.process_time()
    for document in documents:
        for end in range(chunk, len(document) + chunk, chunk):
            jiter.from_json(document[:end], partial_mode="trailing-strings")
        size += len(document)
        if time.process_time() - start > SECONDS:
            break
    return size / (time.process_time() - start) / 1e6


def row(workload: str) -> list[str]:
    documents = Path(sys.argv[1], f"{workload}.jsonl").read_bytes().splitlines()
    return [workload, *(f"{megabytes_a_second(documents, chunk):.3f}" for chunk in CHUNKS)]


print_table(
    f"jiter {version('jiter')} in partial mode, at each chunk",
    ["workload", *(f"jiter-{chunk} MB/s" for chunk in CHUNKS)],
    map(row, ("incident-medium", "incident-large")),
)
