"""Masks on the real schemas: against their labels, against brute force, and on random walks.

Usage: check_masks.py FOLLOW FOLDER [EVERY]. FOLDER holds what vocabularies.py writes;
EVERY thins out the schemas.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from corpora import finish, in_parallel, real_schemas, tenon
from follower import Follower, as_a_model_writes

FOLLOW, FOLDER, EVERY = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 1
LEAST_RIGHT = 590 / 600
COMPARE_ONE_IN = {"llama3": 600, "smollm2": 300, "mistral": 200}
failures = []

# The mode, any_order, the limit on bytes, and the tokens after which a walk leans to closing.
# Where keys are free and in any order, only the limit makes a random walk write those that are required.
WALKS = (("open", 0, 4000, 30), ("closed", 1, 4000, 30), ("open", 1, 200, 200))


def outcome_of(name, line):
    outcome = line.split()[0]
    if outcome == "wrong":
        failures.append(f"{name}: {line[:400]}")
    return outcome


def is_right(follower, case):
    if not follower.load(case, "open"):
        print(f"refused: {case.name}")
        return False
    for text, is_valid in case.payloads:
        line = follower.ask("give", *follower.cut(as_a_model_writes(text)))
        if (outcome_of(case.name, line) == "ended") != is_valid:
            print(f"{'valid' if is_valid else 'invalid'}: {case.name}: {line.split()[0]} at {line[-80:]}")
            return False
    return True


def is_named_by_lint(case, mode):
    findings = json.loads(
        tenon(case, "lint", "--masks", "--json", *(["--open"] if mode == "open" else [])).stdout
    )
    return any(finding["name"] == "mask-dead-end" for finding in findings["findings"])


def walk(follower, case, seed, one_in):
    for mode, any_order, limit, patience in WALKS:
        follower.ask("options", any_order, limit, one_in)
        if not follower.load(case, mode):
            continue
        line = follower.ask("walk", seed, patience)
        outcome = outcome_of(case.name, line)
        if outcome == "dead-end" and is_named_by_lint(case, mode):
            outcome = "dead-end that lint names"
        elif outcome == "dead-end":
            failures.append(f"{case.name}, {mode}, limit {limit}: a dead end at {line[-200:]}")
        yield outcome


def check(name):
    follower, one_in = Follower(FOLLOW, FOLDER / f"{name}.tokens"), COMPARE_ONE_IN[name]
    cases = list(real_schemas())[::EVERY]
    follower.ask("options", 1, 0, one_in)
    right = sum(is_right(follower, case) for case in cases)
    walks = Counter(
        outcome for seed, case in enumerate(cases) for outcome in walk(follower, case, seed, one_in)
    )
    print(
        f"{name}: {right} of {len(cases)} schemas wholly right; walks: {dict(walks)}; "
        f"{follower.ask('options', 0, 0, 0)} masks compared with brute force"
    )
    if right < int(LEAST_RIGHT * len(cases)):
        failures.append(f"{name}: too few schemas are wholly right")


if __name__ == "__main__":
    list(in_parallel(check, list(COMPARE_ONE_IN)))
    finish(failures)
