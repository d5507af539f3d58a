"""Whether the server really loads a schema or a grammar.

A 200 proves nothing, since some releases generate freely after failing to parse a grammar. So the model is
pushed towards a word that starts no JSON value, and only a constraint in force keeps it from that word.
"""

import json

from corpora import CORPORA, labelled_lines, tenon
from server import call

LURE = "Hello"
PROBE = {
    "messages": [{"role": "user", "content": "Hi"}],
    "max_tokens": 1,
    "temperature": 0,
    "logprobs": True,  # the token itself, since the server's parser may hold back part of an answer
    "logit_bias": [[LURE, 100]],
}
BROKEN = {
    "no constraint": {},
    "an undefined rule": {"grammar": 'root ::= "{" missing'},
    "a syntax error": {"grammar": 'root ::= "{" ('},
    "a dangling reference": {
        "response_format": {"type": "json_schema", "json_schema": {"schema": {"$ref": "#/$defs/missing"}}}
    },
}


def fault_in_loading(url, body):
    status, response = call(url + "/v1/chat/completions", body | PROBE)
    if status != 200:
        return f"status {status}: {response['error']['message'][:300]}"
    if response["choices"][0]["logprobs"]["content"][0]["token"] == LURE:
        return "the answer was not constrained"
    return None


def check_probe(url):
    return [
        f"the probe does not notice {name}"
        for name, body in BROKEN.items()
        if not fault_in_loading(url, body)
    ]


def fault_in_case(url, case, method):
    run = tenon(case, "request", "--route=llama-cpp", "--model=local", "--prompt=Hi", f"--method={method}")
    return run.stderr.decode() if run.returncode else fault_in_loading(url, json.loads(run.stdout))


def check_loading(url, title, cases):
    failures = []
    for method in ("schema", "grammar"):
        faults = [(case, fault) for case in cases if (fault := fault_in_case(url, case, method))]
        print(f"{title} by {method}: {len(cases) - len(faults)} of {len(cases)} load and constrain")
        failures += [f"{case.name} by {method}: {fault}" for case, fault in faults]
    return failures


def check_exports(url):
    if not (CORPORA / "exports.jsonl").exists():
        print(f"exports: skipped, since {CORPORA} is absent")
        return []
    return check_loading(url, "exports", list(labelled_lines("exports.jsonl")))
