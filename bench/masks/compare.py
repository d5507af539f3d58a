"""Times token masks beside llguidance's, on the real schemas' valid instances with Llama 3's vocabulary.

Usage: compare.py FOLLOW TOKENS [EVERY]. Each instance gets a new masker, so caches are cold. A token's time
is that of filling the mask and taking the token. It is the least of ROUNDS, so that other load drops out.
"""

import ctypes
import json
import sys
import time
from typing import Any

from corpora import real_schemas
from follower import Follower, as_a_model_writes
from llguidance import LLMatcher, LLTokenizer

ROUNDS = 3
LLAMA_SPLIT = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)

Times = list[int]  # nanoseconds: to make the masker, and then for each token that it took


def peer_tokenizer(tokens: list[bytes]) -> Any:
    return LLTokenizer.from_tiktoken(
        encoder={token: number for number, token in enumerate(tokens) if token},
        special_tokens={"<|end|>": len(tokens)},
        pattern=LLAMA_SPLIT,
        eos_token=len(tokens),
    )


def time_peer(tokenizer: Any, schema: str, tokens: list[int]) -> Times:
    mask = (ctypes.c_uint32 * ((tokenizer.vocab_size + 31) // 32))()
    address, size, clock = ctypes.addressof(mask), ctypes.sizeof(mask), time.perf_counter_ns
    start = clock()
    matcher = LLMatcher(
        tokenizer, json.dumps({"grammars": [{"json_schema": json.loads(schema)}]}), log_level=0
    )
    times = [clock() - start]
    fill, take = matcher.unsafe_compute_mask_ptr, matcher.consume_token
    for token in tokens if not matcher.is_error() else ():
        start = clock()
        fill(address, size)
        is_taken = take(token)
        spent = clock() - start
        if not is_taken:
            break
        times.append(spent)
    return times


def python_overhead(tokenizer: Any) -> int:
    """Of two calls into the peer that do nothing, and of reading the clock."""
    call, clock, times = LLMatcher(tokenizer, "start: /a/").is_error, time.perf_counter_ns, []
    for _ in range(1000):
        start = clock()
        call()
        call()
        times.append(clock() - start)
    return sorted(times)[len(times) // 2]


def print_row(name: str, runs: list[Times], overhead: int) -> None:
    each = sorted(spent - overhead for run in runs for spent in run[1:])
    made = sorted(run[0] for run in runs)
    figures = (
        sum(each) / len(each),
        each[len(each) // 2],
        each[len(each) * 99 // 100],
        each[-1],
        made[len(made) // 2],
        made[-1],
    )
    print(f"| {name} | " + " | ".join(f"{figure / 1000:.1f}" for figure in figures) + " |")


def main() -> None:
    follower = Follower(sys.argv[1], sys.argv[2])
    tokenizer = peer_tokenizer(follower.tokens)
    ours: list[Times] = []
    theirs: list[Times] = []
    follower.ask("options", 1, 0, 0)
    for case in list(real_schemas())[:: int(sys.argv[3]) if len(sys.argv) > 3 else 1]:
        for text in (
            [text for text, is_valid in case.payloads if is_valid] if follower.load(case, "open") else ()
        ):
            tokens = tokenizer.tokenize_str(as_a_model_writes(text))
            peer = list(map(min, *(time_peer(tokenizer, case.definition, tokens) for _ in range(ROUNDS))))
            own = list(map(min, *(map(int, follower.ask("time", *tokens).split()) for _ in range(ROUNDS))))
            if len(peer) == len(own) == len(tokens) + 1:
                ours.append(own)
                theirs.append(peer)
    print(
        f"{len(ours)} instances that both take, {sum(len(run) - 1 for run in ours)} tokens; in microseconds\n"
    )
    print("| | Mean | Median | p99 | Slowest | New masker, median | Slowest |\n|---|---|---|---|---|---|---|")
    print_row("tenon", ours, 0)
    print_row("llguidance", theirs, python_overhead(tokenizer))
    print(f"\nIndexing takes {min(int(follower.ask('index')) for _ in range(3 * ROUNDS)) / 1e6:.0f} ms")


if __name__ == "__main__":
    main()
