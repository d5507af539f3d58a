"""XGrammar and llguidance, which vLLM decodes with, must load each real schema's grammar and vLLM dialect."""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import MagicMock

import tvm_ffi  # noqa: F401 (before the stand-ins, which it would take for the real packages)

# XGrammar imports these for masks and tokenizers. Reading a grammar uses none of them.
for unused in ("torch", "transformers", "numpy", "numpy.typing", "xgrammar.contrib", "xgrammar.contrib.hf"):
    sys.modules[unused] = MagicMock()

import xgrammar  # noqa: E402
from corpora import finish, in_parallel, real_schemas, tenon  # noqa: E402
from llguidance import LLMatcher, grammar_from  # noqa: E402


def llguidance_load(grammar):
    is_error, messages = LLMatcher.validate_grammar_with_warnings(grammar)
    if is_error:
        raise ValueError(messages[0])


# The name, the file that it reads, how, and a text that it must refuse.
READERS = (
    ("XGrammar, grammar", "sample.gbnf", xgrammar.Grammar.from_ebnf, "root ::= missing"),
    ("XGrammar, schema", "sample.vllm.json", xgrammar.Grammar.from_json_schema, '{"type": "none"}'),
    (
        "llguidance, grammar",
        "sample.gbnf",
        lambda text: llguidance_load(grammar_from("gbnf", text)),
        "root ::= missing",
    ),
    (
        "llguidance, schema",
        "sample.vllm.json",
        lambda text: llguidance_load(grammar_from("json_schema", text)),
        '{"type": "none"}',
    ),
)


def refusal(load, text):
    try:
        load(text)
    except Exception as error:  # each library has kinds of its own
        return " ".join(str(error).split())[:240] or type(error).__name__
    return None


def generate(case):
    with tempfile.TemporaryDirectory() as folder:
        tenon(case, "gen", "-o", folder, "--name", "sample", "--small", "--route", "vllm")
        paths = {Path(folder, file) for _, file, _, _ in READERS}
        return {path.name: path.read_text(encoding="utf-8") for path in paths if path.exists()}


def main():
    cases = [case for case in real_schemas() if not sys.argv[1:] or case.name in sys.argv[1:]]
    faults = [
        f"{name} takes what is broken" for name, _, load, broken in READERS if not refusal(load, broken)
    ]
    counts = Counter()
    for case, files in zip(cases, in_parallel(generate, cases), strict=True):
        for name, file, load, _ in READERS if files else ():
            why = refusal(load, files[file])
            counts[name, why is None] += 1
            faults += [f"{case.name}, {name}: {why}"] if why else []
    print(f"{len(cases)} schemas")
    for name, *_ in READERS:
        print(f"  {name:20} {counts[name, True]:4} loaded {counts[name, False]:4} refused")
        faults += [] if counts[name, True] else [f"{name}: nothing was loaded"]
    finish(faults)


main()
