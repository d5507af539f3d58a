"""asking.py ANSWERING POSTING: what one of many asks costs, beside libcurl doing nothing else."""

import json
import resource
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from subprocess import PIPE

from harness import ROOT, TENON, Word, print_table, run, scratch_folder

JOBS = "64"
ROUTE = ["--route", "vllm", "--model", "m"]
PROMPT = "Acme owes us money. " * 10


def response_body() -> str:
    answer = json.dumps(json.loads((ROOT / "examples/invoice/answers/good.json").read_text()))
    choice = {"finish_reason": "stop", "message": {"content": answer}}
    usage = {"prompt_tokens": 70, "completion_tokens": 90}
    return json.dumps({"id": "c1", "model": "m", "usage": usage, "choices": [choice]})


def measure(label: str, count: int, command: Sequence[Word], log: Path | None = None) -> list[str]:
    """The run that took the least processor time of three. Exit status 0 means that all were accepted."""
    runs = []
    for _ in range(3):
        if log:
            log.unlink(missing_ok=True)
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_stime
        usage = run([*command, "--log", log] if log else command)
        runs.append((usage.processor, resource.getrusage(resource.RUSAGE_CHILDREN).ru_stime - before, usage))
    total, kernel, usage = min(runs)
    times = [f"{seconds / count * 1e6:.0f}" for seconds in (total, total - kernel, kernel)]
    return [label, f"{count:,}", *times, f"{usage.megabytes:.1f}"]


def main(answering: str, posting: str) -> None:
    with (
        scratch_folder() as folder,
        subprocess.Popen([answering, response_body()], stdin=PIPE, stdout=PIPE, text=True) as server,
    ):
        assert server.stdout
        url = f"http://127.0.0.1:{server.stdout.readline().strip()}"
        definition = shutil.copy(ROOT / "examples/invoice/invoice.json", folder)
        body = subprocess.check_output([TENON, "request", definition, *ROUTE, "--prompt", PROMPT], text=True)

        def asking(count: int) -> list[Word]:
            lines = folder / "lines.jsonl"
            lines.write_text(
                "".join(json.dumps({"id": f"t{n}", "prompt": PROMPT}) + "\n" for n in range(count))
            )
            return [TENON, "ask", definition, *ROUTE, "--url", url, "--lines", lines, "--jobs", JOBS]

        rows = [
            measure("libcurl alone", 10_000, [posting, f"{url}/v1/chat/completions", body, "10000", JOBS]),
            measure("`tenon ask --lines`", 10_000, asking(10_000)),
            measure("`tenon ask --lines`", 100_000, asking(100_000)),
            measure("with `--log`", 10_000, asking(10_000), folder / "log.jsonl"),
        ]
    print_table("Many asks", ["", "Asks", "µs each", "in the process", "in the kernel", "Peak MB"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
