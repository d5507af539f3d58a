"""Times token masks beside their peers', on the real schemas' valid instances with Llama 3's vocabulary.

Usage: compare.py FOLLOW TIME_SAMPLERS TOKENS [EVERY]. Each instance gets a new masker, so caches are cold. A
token's time is that of filling the mask and taking the token: the least of ROUNDS, to leave out other load.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpora import real_schemas
from decoders import Llguidance, Times, Xgrammar, write_gguf
from follower import Follower, Program, as_a_model_writes

ROUNDS = 3
SLOW_PEERS_EVERY = 15  # XGrammar compiles slowly and GBNF masks slowly, so they get one schema in so many

Row = dict[str, Times]  # of one instance, by contestant


def time_program(program: Any, command: str, tokens: list[int], rounds: int = ROUNDS) -> Times:
    runs = [map(int, program.ask(command, *tokens).split()) for _ in range(rounds)]
    return [min(spent) for spent in zip(*runs, strict=True)]


def time_tenon(follower: Any, tokens: list[int], limit: int = 0) -> Times:
    follower.ask("options", 1, 0, limit, 0)
    return time_program(follower, "time", tokens)


def time_llguidance(peer: Llguidance, schema: str, tokens: list[int]) -> Times:
    return [min(spent) for spent in zip(*(peer.time(schema, tokens) for _ in range(ROUNDS)), strict=True)]


def valid_texts(follower: Any, case: Any) -> list[str]:
    is_loaded = follower.load(case, "open")
    return [as_a_model_writes(text) for text, is_valid in case.payloads if is_valid and is_loaded]


def is_whole(row: Row, tokens: list[int]) -> bool:
    return all(len(times) == len(tokens) + 1 for times in row.values())


def time_all(cases: list[Any], follower: Any, peer: Llguidance) -> Iterator[Row]:
    for case in cases:
        for text in valid_texts(follower, case):
            tokens = peer.tokenizer.tokenize_str(text)
            row = {
                "tenon": time_tenon(follower, tokens),
                "tenon, with no byte to spare": time_tenon(follower, tokens, len(text.encode())),
                "llguidance": time_llguidance(peer, case.definition, tokens),
            }
            if is_whole(row, tokens):
                yield row


def time_sample(cases: list[Any], follower: Any, peer: Llguidance, llama: Any) -> Iterator[Row]:
    xgrammar = Xgrammar(follower.tokens)
    for case in cases:
        for text in valid_texts(follower, case)[:1] if llama.load(case, "open") else ():
            tokens = peer.tokenizer.tokenize_str(text)
            row = {
                "tenon": time_tenon(follower, tokens),
                "llguidance": time_llguidance(peer, case.definition, tokens),
                "XGrammar": xgrammar.time(case.definition, tokens, ROUNDS),
                "tenon's sampler in llama.cpp": time_program(llama, "masks", tokens),
            }
            if is_whole(row, tokens):
                row["GBNF in llama.cpp"] = time_program(llama, "gbnf", tokens, rounds=1)
            if is_whole(row, tokens):
                yield row


def print_table(title: str, rows: list[Row]) -> None:
    token_count = sum(len(row["tenon"]) - 1 for row in rows)
    print(f"{title}: {len(rows)} instances that all take, {token_count} tokens; in microseconds\n")
    print("| | Mean | Median | p99 | Slowest | New masker, median | Slowest |\n|---|---|---|---|---|---|---|")
    for name in rows[0]:
        each = sorted(spent for row in rows for spent in row[name][1:])
        made = sorted(row[name][0] for row in rows)
        figures = [sum(each) / len(each), each[len(each) // 2], each[len(each) * 99 // 100], each[-1]]
        figures += [made[len(made) // 2], made[-1]]
        print(f"| {name} | " + " | ".join(f"{figure / 1000:,.1f}" for figure in figures) + " |")
    print(flush=True)


def main() -> None:
    follower = Follower(sys.argv[1], sys.argv[3])
    peer = Llguidance(follower.tokens)
    cases = list(real_schemas())[:: int(sys.argv[4]) if len(sys.argv) > 4 else 1]
    print_table(f"{len(cases)} schemas", list(time_all(cases, follower, peer)))
    with tempfile.TemporaryDirectory() as folder:
        write_gguf(follower.tokens, model := Path(folder, "vocabulary.gguf"))
        sample = cases[::SLOW_PEERS_EVERY]
        rows = list(time_sample(sample, follower, peer, Program(sys.argv[2], model)))
    print_table(f"The first instance of {len(sample)} of them", rows)
    print(f"Indexing takes {min(int(follower.ask('index')) for _ in range(3 * ROUNDS)) / 1e6:.0f} ms")


if __name__ == "__main__":
    main()
