"""A real model answers in one process with tenon, under token masks and under GBNF. `make e2e` runs this."""

import argparse
import json
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from asking import PROMPTS, SCHEMAS
from corpora import ROOT, TENON, finish

INCIDENT = ROOT / "examples/incident"
INCIDENT_PROMPT = """An assessment looks like this:
{"schema_version":1,"summary":"A full disk broke logins.","severity":"low","claims":[{"id":"c1",\
"kind":"observation","statement":"The disk was full.","confidence_bps":9000}],"root_cause":null,"unknowns":[]}
Now assess a new incident.
Evidence deploy-log:
lines:10-14 The 09:02 deploy cut the connection pool from 40 to 20.
lines:40-41 The deploy was rolled back at 09:23.
Evidence latency-graph:
time:09:00-09:30 Checkout took 4 s instead of 0.2 s, from 09:03 to 09:24."""
INCIDENT_TERMS = [
    f"--evidence={INCIDENT / 'evidence.json'}",
    '--set=allowed_severities=["low","medium","high"]',
    "--set=max_claims=1",
    "--set=max_output_bytes=420",
    "--set=max_text_bytes=64",
]
PARTS = ("example", "masks", "gbnf")


@dataclass
class Task:
    definition: Path
    prompt: str
    answers: int
    max_tokens: int
    bind_options: list


TASKS = [Task(INCIDENT / "incident.yaml", INCIDENT_PROMPT, 10, 288, INCIDENT_TERMS)]
TASKS += [
    Task(SCHEMAS / f"{name}.yaml", f"{prompts[1]} Answer in JSON.", 18, 160, ["--route=llama-cpp"])
    for name, prompts in PROMPTS.items()
]


def output_of(*command):
    return subprocess.check_output([str(word) for word in command], encoding="utf-8", errors="replace")


def hooks_of(definition, options):
    """Those that the programs were linked with: the definition's own, or else the build's stub."""
    own = definition.with_name(f"{definition.stem}_hooks.c")
    return own if own.exists() else Path(options.program).parent / "schemas" / own.name


def replay(definition, contract, generation, receipt, options):
    command = [TENON, "verify", definition, f"--hooks={hooks_of(definition, options)}"]
    for name, record in (("contract", contract), ("generation", generation), ("receipt", receipt)):
        (options.output / f"{name}.json").write_text(record, encoding="utf-8")
        command.append(f"--{name}={options.output / name}.json")
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    return [] if run.returncode == 0 else [f"tenon verify {definition.name}: {run.stdout}{run.stderr}"]


def check_example(options):
    run = subprocess.run([options.example, options.model], capture_output=True, check=False)
    (options.output / "local_model.log").write_bytes(run.stderr)
    if run.returncode != 0:
        return [f"examples/local_model failed; see {options.output}/local_model.log: {run.stdout!r}"]
    records = run.stdout.decode().rstrip("\n").split("\n")
    return replay(INCIDENT / "incident.yaml", *records, options)


def outcome_of(answer):
    if answer["generation"]["finish_reason"] == "length":
        return "cut off"
    return answer["receipt"]["outcome"]


def check_masked(task, contract, answers, options):
    failures = [
        f"{task.definition.name}: {answer['receipt']['violations']} for {answer['generation']}"
        for answer in answers
        if outcome_of(answer) not in ("accepted", "cut off")
    ]
    if sum(outcome_of(answer) == "cut off" for answer in answers) > len(answers) / 2:
        failures.append(f"{task.definition.name}: most answers were cut off")
    generation, receipt = (json.dumps(answers[0][name]) for name in ("generation", "receipt"))
    return failures + replay(task.definition, contract, generation, receipt, options)


def print_outcomes(name, decoder, answers, times):
    outcomes = Counter(map(outcome_of, answers))
    rejected = [answer for answer in answers if outcome_of(answer) == "rejected"]
    codes = Counter(code for one in rejected for code in {v["code"] for v in one["receipt"]["violations"]})
    print(
        f"{name:10}{decoder:7}{outcomes['accepted']:9}{outcomes['rejected']:9}{outcomes['cut off']:8}"
        f"{times['tokens']:8}{1e3 * times['sampling'] / times['tokens']:12.2f}"
        f"{1e3 * times['decoding'] / times['tokens']:12.2f}  {dict(codes) or ''}",
        flush=True,
    )


def run_decoder(options, decoder):
    """Both decoders get the same contracts, prompts and seeds."""
    print(f"\n{'':17} accepted rejected cut off  tokens  sampler ms    model ms")
    failures, all_answers, all_times, seed = [], [], [], 1
    for task in TASKS:
        contract = output_of(TENON, "bind", task.definition, *task.bind_options)
        count = min(task.answers, options.most)
        command = [options.program, options.model, options.threads, decoder, contract, task.prompt]
        printed = output_of(*command, seed, count, task.max_tokens)
        *answers, times = map(json.loads, printed.rstrip("\n").split("\n"))
        print_outcomes(task.definition.stem, decoder, answers, times)
        if decoder == "masks":
            failures += check_masked(task, contract, answers, options)
        (options.output / f"{task.definition.stem}.{decoder}.jsonl").write_text(printed, encoding="utf-8")
        all_answers += answers
        all_times.append(times)
        seed += task.answers
    total = {name: sum(times[name] for times in all_times) for name in all_times[0]}
    print_outcomes("all", decoder, all_answers, total)
    print(f"the slowest sample took {1e3 * max(times['slowest_sample'] for times in all_times):.1f} ms")
    if total["indexing"]:
        print(f"indexing the vocabulary took {1e3 * total['indexing'] / len(all_times):.0f} ms")
    return failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--model", "--threads", "--program", "--example"):
        parser.add_argument(name, required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--most", type=int, default=100, help="answers for each definition")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()

    failures = []
    for part in options.only:
        failures += check_example(options) if part == "example" else run_decoder(options, part)
    finish(failures)


if __name__ == "__main__":
    main()
