"""Seeded calls through tenon ask, judged from their logs."""

import itertools
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from corpora import TENON

SCHEMAS = Path(__file__).parent / "schemas"
MAX_TOKENS = 96
PROMPTS = {
    "review": ["Review: I love this kettle.", "Review: It broke in a day. Never again."],
    "contact": ["Ana, 31, from Porto, is on 555-0142.", "Call Bo on 555-0199."],
    "action": ["Remind me on 2027-03-04.", "Heat the room to 21.5 degrees."],
    "colours": ["Name the colours of a traffic light.", "Name the colours of a bee."],
    "order": ["Six eggs and four rolls, please.", "I would like 3 rolls."],
}
WAYS = list(itertools.product(("schema", "grammar"), ("whole", "streamed")))
ASKS_PER_WAY = 6


@dataclass
class Ask:
    schema: str
    way: tuple
    seed: int
    status: int
    attempts: list  # its lines of the log


def ask(url, log, schema, way, seed, *options):
    method, delivery = way
    command = [TENON, "ask", SCHEMAS / f"{schema}.yaml", PROMPTS[schema][seed % 2], "--route=llama-cpp"]
    command += [f"--model={method}-{delivery}", f"--url={url}", f"--method={method}", f"--log={log}"]
    command += [f"--max-tokens={MAX_TOKENS}", "--retries=0", "--body=-", *options]
    command += ["--stream"] if delivery == "streamed" else []
    start = log.stat().st_size
    run = subprocess.run(
        command, input=json.dumps({"seed": seed}), capture_output=True, text=True, check=False
    )
    attempts = [json.loads(line) for line in log.read_bytes()[start:].splitlines()]
    if not attempts:
        raise SystemExit(f"tenon ask logged nothing:\n{run.stderr}")
    return Ask(schema, way, seed, run.returncode, attempts)


def ask_all(url, log):
    """The model's name only labels the way, since the server has one model."""
    log.write_bytes(b"")
    seeds, asks = itertools.count(1), []
    for schema in PROMPTS:
        asks += [ask(url, log, schema, way, next(seeds)) for way in WAYS for _ in range(ASKS_PER_WAY)]
        print(f"asked {len(asks)} of {len(PROMPTS) * len(WAYS) * ASKS_PER_WAY}", flush=True)
    return asks


def faults_of(one):
    for line in one.attempts:
        generation = line["generation"]
        if line["finish_reason"] not in ("stop", "length"):
            yield f"{line['finish_reason']}: {generation.get('provider_status')}"
        if generation["decoding_mode"] != {"schema": "strict_schema", "grammar": "grammar"}[one.way[0]]:
            yield f"decoded as {generation['decoding_mode']}"
        if not line.get("output_tokens"):
            yield "no usage"
        for violation in line["violations"]:
            if line["finish_reason"] == "stop" and violation["stage"] != "semantics":
                yield f"{violation} in {generation['payload']!r}"


def check_answers(asks):
    failures = [
        f"{one.schema} {one.way} seed {one.seed}: {fault}" for one in asks for fault in faults_of(one)
    ]
    accepted = {(one.schema, one.way) for one in asks if one.status == 0}
    failures += [
        f"nothing was accepted for {pair}"
        for pair in itertools.product(PROMPTS, WAYS)
        if pair not in accepted
    ]
    if sum(one.attempts[0]["finish_reason"] == "stop" for one in asks) < 100:
        failures.append("fewer than 100 first answers were finished")
    return failures


def check_stats(asks, log):
    """Prints acceptance as tenon stats has it, which must agree with the exit statuses."""
    report = json.loads(subprocess.check_output([TENON, "stats", log, "--json"]))
    print(f"\n{'':18}{'asks':>6}{'first pass':>12}{'after repair':>14}{'cut off':>9}")
    for group in [*report["by_model"], *report["by_contract"], report]:
        first, repaired = (group["acceptance"][ending]["count"] for ending in ("first_pass", "repaired"))
        name, cut_off = group.get("name", "all"), group["cut_off"]["count"]
        print(f"{name:18}{group['asks']:6}{first:12}{first + repaired:14}{cut_off:9}")
    counted = report["asks"], report["asks"] - report["acceptance"]["not_accepted"]["count"]
    seen = len(asks), sum(one.status == 0 for one in asks)
    return [] if counted == seen else [f"tenon stats counts {counted} asks and acceptances, not {seen}"]


def timed_call(url, process, log, schema):
    """Returns the call's milliseconds, and the server's own, which a busy machine hardly changes."""
    before = sum(process.cpu_times()[:2])
    line = ask(url, log, schema, WAYS[0], 0, "--repairs=0").attempts[0]
    return line["timing"]["call_ns"] / 1e6, (sum(process.cpu_times()[:2]) - before) * 1e3


def print_latency(url, process, log):
    """A schema's first call is cold. The same call again finds its prompt in the server's cache."""
    log.write_bytes(b"")
    print(f"{'ms':10}{'cold call':>12}{'server CPU':>12}{'warm call':>12}{'server CPU':>12}")
    for schema in PROMPTS:
        cold, warm = timed_call(url, process, log, schema), timed_call(url, process, log, schema)
        print(f"{schema:10}" + "".join(f"{ms:12.0f}" for ms in cold + warm), flush=True)
