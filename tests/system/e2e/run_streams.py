"""examples/packing_list draws what llama-server writes, and a stop ends its work. `make e2e` runs this."""

import argparse
import json
import os
import re
import subprocess
from pathlib import Path

from corpora import finish
from server import llama_server

DEFINITION = Path(__file__).parents[3] / "examples/packing_list/packing.yaml"
TRIP = "A weekend of hiking in the mountains."

# The example leaves sampling to the server, so that is where the run is made repeatable.
SETTINGS = ["--temp", "0", "--predict", "400"]


def check_drawing(program, url):
    run = subprocess.run(
        [program, url, "llama-cpp", "smollm2", TRIP], capture_output=True, text=True, check=False
    )
    print(run.stdout + run.stderr, end="")
    times = [float(time) for time in re.findall(r"^ *([\d.]+) s +\d+ x ", run.stdout, re.MULTILINE)]
    if run.returncode != 0 or f"accepted: {len(times)} items" not in run.stdout:
        return ["the rows that were drawn are not those of an accepted list"]
    return ["the rows were not drawn one after another"] * (sorted(set(times)) != times)


def check_stop(tenon, url, folder):
    """Nothing holds the model to the schema here, and it is asked for prose."""
    files = {name: folder / f"stopped-{name}.json" for name in ("log", "contract", "generation", "receipt")}
    files["log"].unlink(missing_ok=True)
    loose = [tenon, "bind", DEFINITION, "--set", "require_strict_decoding=false"]
    files["contract"].write_bytes(subprocess.check_output(loose))
    ask = [
        tenon,
        "ask",
        DEFINITION,
        "Tell me a long story.",
        "--route",
        "llama-cpp",
        "--model",
        "smollm2",
        "--url",
        url,
    ]
    ask += [
        "--method",
        "prompt",
        "--contract",
        files["contract"],
        "--stop-early",
        "--repairs",
        "0",
        "--log",
        files["log"],
    ]
    subprocess.run(ask, check=False)
    line = json.loads(files["log"].read_text())
    for name in ("generation", "receipt"):
        files[name].write_text(json.dumps(line[name]))
    records = [part for name in ("contract", "generation", "receipt") for part in (f"--{name}", files[name])]
    replay = subprocess.run([tenon, "verify", DEFINITION, *records], check=False)
    return ["the answer was not stopped"] * (line["finish_reason"] != "stopped_early") + [
        "its receipt does not replay"
    ] * (replay.returncode != 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--server", "--model", "--threads", "--program", "--tenon", "--output"):
        parser.add_argument(name, required=True)
    options = parser.parse_args()
    log = Path(options.output, "streams-server.log")

    os.environ["no_proxy"] = "127.0.0.1"
    with llama_server(options.server, options.model, options.threads, log, SETTINGS) as (url, _):
        # The server has one slot, so by the end of the list it has long seen the stop.
        failures = check_stop(options.tenon, url, log.parent) + check_drawing(options.program, url)
    finish(failures + ["the server went on writing after the stop"] * ("cancel task" not in log.read_text()))


if __name__ == "__main__":
    main()
