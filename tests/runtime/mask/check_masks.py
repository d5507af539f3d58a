"""Masks on the real schemas: against their labels, against brute force, and on random walks.

Usage: check_masks.py FOLLOW EVERY [FOLDER]. EVERY thins out the schemas. FOLDER holds what vocabularies.py
writes; without it, a small vocabulary is cut from the instances.
"""

import json
import re
import sys
import tempfile
from collections import Counter, namedtuple
from pathlib import Path

from corpora import ROOT, finish, in_parallel, real_schemas, tenon
from follower import Follower, as_a_model_writes, write_tokens

FOLLOW, CASES = sys.argv[1], list(real_schemas())[:: int(sys.argv[2])]
LEAST_RIGHT = 590 / 600
TOKENS_TRIED = 200  # by brute force, on average over all masks
failures = []

# After `patience` tokens, a walk leans to closing. Where keys are free and in any order, only the limit
# on bytes makes it write those that are required.
Way = namedtuple("Way", "mode any_order plain_spelling limit patience")
WAYS = (Way("open", 0, 1, 4000, 30), Way("closed", 1, 0, 4000, 30), Way("open", 1, 0, 200, 200))
LARGEST_LIMIT = 4000
CONTRACTS = ("incident", "safety_review")
CONTRACT_WALKS = ((0, 0, 0), (0, 1, 1024), (1, 1, 0))  # any_order, plain_spelling, limit


def outcome_of(name, line):
    outcome = line.split()[0]
    if outcome == "wrong":
        failures.append(f"{name}: {line[:400]}")
    return outcome


def is_right(follower, case):
    if not follower.load(case, "open"):
        print(f"refused: {case.name}")
        return False
    spellings = {
        as_a_model_writes(text, in_ascii): is_valid
        for text, is_valid in case.payloads
        for in_ascii in (False, True)
    }
    for text, is_valid in spellings.items():
        line = follower.ask("give", *follower.cut(text))
        if (outcome_of(case.name, line) == "ended") != is_valid:
            print(f"{'valid' if is_valid else 'invalid'}: {case.name}: {line.split()[0]} at {line[-80:]}")
            return False
    return True


def mode_options(mode):
    return ["--open"] if mode == "open" else []


def is_named_by_lint(case, mode):
    findings = json.loads(tenon(case, "lint", "--masks", "--json", *mode_options(mode)).stdout)
    return any(finding["name"] == "mask-dead-end" for finding in findings["findings"])


def has_answer_within(case, mode, limit):
    texts = [
        json.dumps(json.loads(text), ensure_ascii=False, separators=(",", ":")) for text, _ in case.payloads
    ]
    fitting = "".join(f"{text}\n" for text in texts if len(text.encode()) <= limit)
    reports = tenon(case, "validate", "--lines", "--json", *mode_options(mode), stdin=fitting).stdout
    return any(json.loads(report)["outcome"] == "accepted" for report in reports.splitlines())


def walk(follower, case, seed, one_in, way):
    """The first mask is rightly empty if the shortest answer is over the limit, which is then doubled."""
    follower.ask("options", way.any_order, way.plain_spelling, way.limit, one_in)
    line = follower.ask("walk", seed, way.patience)
    outcome = outcome_of(case.name, line)
    if outcome == "empty" and way.limit < LARGEST_LIMIT and not has_answer_within(case, way.mode, way.limit):
        return walk(follower, case, seed, one_in, way._replace(limit=2 * way.limit))
    if outcome == "dead-end" and is_named_by_lint(case, way.mode):
        return "dead-end that lint names"
    if outcome != "ended":
        failures.append(f"{case.name}, {way}: {outcome} at {line[-200:]}")
    return outcome


def walk_contract(follower, name, one_in):
    follower.ask("closed", ROOT / f"examples/{name}/{name}.yaml")
    for seed in range(1 + len(CASES) // 60):
        for options in CONTRACT_WALKS:
            follower.ask("options", *options, one_in)
            line = follower.ask("walk", seed, 100)
            if not line.startswith("ended"):
                failures.append(f"{name}, options {options}: {line.split()[0]} at {line[-200:]}")
            yield line.split()[0]


def check(tokens_file):
    follower, name = Follower(FOLLOW, tokens_file), tokens_file.stem
    one_in = len(follower.tokens) // TOKENS_TRIED
    follower.ask("options", 1, 0, 0, one_in)
    right = sum(is_right(follower, case) for case in CASES)
    walks = Counter(
        walk(follower, case, seed, one_in, way)
        for seed, case in enumerate(CASES)
        for way in WAYS
        if follower.load(case, way.mode)
    )
    contracts = Counter(outcome for each in CONTRACTS for outcome in walk_contract(follower, each, one_in))
    print(
        f"{name}: {right} of {len(CASES)} schemas wholly right; walks: {dict(walks)}; through the contracts: "
        f"{dict(contracts)}; {follower.ask('options', 0, 0, 0, 0)} masks compared with brute force"
    )
    if right < int(LEAST_RIGHT * len(CASES)):
        failures.append(f"{name}: too few schemas are wholly right")


def tokens_of_instances():
    """Each byte, and the words, digits and runs of punctuation that a tokenizer would make."""
    text = "\n".join(as_a_model_writes(text) for case in CASES for text, _ in case.payloads).encode()
    pieces = re.findall(rb"[ _./-]?[A-Za-z\x80-\xff]{1,9}|\d{1,3}| ?[^\w\s]{1,5}\s?", text)
    return sorted({bytes([byte]) for byte in range(256)} | set(pieces))


def main():
    if len(sys.argv) > 3:
        in_parallel(check, sorted(Path(sys.argv[3]).glob("*.tokens")))
    else:
        with tempfile.TemporaryDirectory() as folder:
            write_tokens(tokens_file := Path(folder, "instances.tokens"), tokens_of_instances())
            check(tokens_file)
    finish(failures)


if __name__ == "__main__":
    main()
