"""A real model calls the four tools of examples/assistant through llama-server. `make e2e` runs this."""

import argparse
import os
import subprocess
from pathlib import Path

from corpora import finish
from server import llama_server

# Asked plainly for the temperature, this model makes one up.
WISHES = {
    "dim_lamp": "Dim the lamp in the hall to 30 percent.",
    "set_alarm": "Set the alarm for hour 6.",
    "read_temperature": "Use the tool read_temperature.",
    "lock_door": "Lock the front door.",
}

# The example leaves sampling to the server, so that is where the run is made repeatable.
SETTINGS = [
    "--jinja",
    "--chat-template-file",
    Path(__file__).with_name("tools.jinja"),
    "--temp",
    "0",
    "--predict",
    "96",
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--server", "--model", "--threads", "--program", "--output"):
        parser.add_argument(name, required=True)
    options = parser.parse_args()
    log = Path(options.output, "tools-server.log")

    os.environ["no_proxy"] = "127.0.0.1"
    with llama_server(options.server, options.model, options.threads, log, SETTINGS) as (url, _):
        command = [options.program, url, "llama-cpp", "smollm2", *WISHES.values()]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    print(run.stdout + run.stderr, end="")
    said = {line.split(":")[0] for line in run.stdout.splitlines()}
    failures = [f"{tool} was not called" for tool in WISHES if tool not in said]
    finish(failures + ["the assistant gave no report"] * (run.returncode != 0))


if __name__ == "__main__":
    main()
