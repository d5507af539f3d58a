"""A real model behind a real llama-server answers through tenon. `make e2e` runs this."""

import argparse
import os
import subprocess
import time
from pathlib import Path

from asking import ask_all, check_answers, check_stats, print_latency
from corpora import TENON, finish
from loading import check_exports, check_probe
from server import call, llama_server


def check_program(program, url):
    run = subprocess.run([program, url], capture_output=True, text=True, check=False)
    print(f"review_ask from C: {run.stdout}{run.stderr}", end="")
    return [] if run.returncode == 0 and run.stdout[0] in "12345" else ["review_ask from C"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--server", "--model", "--threads", "--program", "--output"):
        parser.add_argument(name, required=True)
    options = parser.parse_args()
    output = Path(options.output)
    log = output / "asks.jsonl"

    os.environ["no_proxy"] = "127.0.0.1"
    start = time.monotonic()
    with llama_server(options.server, options.model, options.threads, output / "server.log") as (
        url,
        process,
    ):
        print(
            f"llama.cpp {call(url + '/props')[1]['build_info']} was ready in {time.monotonic() - start:.1f} s"
        )
        print_latency(url, process, output / "latency.jsonl")
        asks = ask_all(url, log)
        failures = check_program(options.program, url) + check_probe(url) + check_exports(url)
    failures += check_answers(asks) + check_stats(asks, log)
    subprocess.run(
        [TENON, "stats", log, "--html", output / "asks.html"], stdout=subprocess.DEVNULL, check=True
    )
    print(f"\n{time.monotonic() - start:.0f} s in all. The log and its page are in {output}.")
    finish(failures)


if __name__ == "__main__":
    main()
