"""The other libraries that make token masks, each over the same tokens. The end token follows those."""

import ctypes
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import MagicMock

import gguf
import numpy as np
import tvm_ffi  # before the stand-ins, which it would take for the real packages
from llguidance import LLMatcher, LLTokenizer

# XGrammar imports these for its helpers. Its matcher takes any array that speaks DLPack.
for unused in ("torch", "transformers", "xgrammar.contrib", "xgrammar.contrib.hf"):
    sys.modules[unused] = MagicMock()

import xgrammar  # noqa: E402

LLAMA_SPLIT = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)

Times = list[int]  # nanoseconds: to make the masker, and then for each token that it took

clock = time.perf_counter_ns


def overhead_of(idle: Callable[[], object]) -> int:
    """Of two calls into a peer that do nothing, and of reading the clock."""
    times = []
    for _ in range(1000):
        start = clock()
        idle()
        idle()
        times.append(clock() - start)
    return sorted(times)[len(times) // 2]


def time_tokens(
    fill: Callable[..., object], mask: tuple[object, ...], take: Callable[[int], bool], tokens: list[int]
) -> Times:
    times = []
    for token in tokens:
        start = clock()
        fill(*mask)
        is_taken = take(token)
        spent = clock() - start
        if not is_taken:
            break
        times.append(spent)
    return times


class Llguidance:
    def __init__(self, tokens: list[bytes]) -> None:
        self.tokenizer = LLTokenizer.from_tiktoken(
            encoder={token: number for number, token in enumerate(tokens) if token},
            special_tokens={"<|end|>": len(tokens)},
            pattern=LLAMA_SPLIT,
            eos_token=len(tokens),
        )
        self.mask = (ctypes.c_uint32 * ((self.tokenizer.vocab_size + 31) // 32))()
        self.overhead = overhead_of(LLMatcher(self.tokenizer, "start: /a/").is_error)

    def time(self, schema: str, tokens: list[int]) -> Times:
        grammar = json.dumps({"grammars": [{"json_schema": json.loads(schema)}]})
        start = clock()
        matcher = LLMatcher(self.tokenizer, grammar, log_level=0)
        made = clock() - start
        if matcher.is_error():
            return [made]
        mask = ctypes.addressof(self.mask), ctypes.sizeof(self.mask)
        times = time_tokens(matcher.unsafe_compute_mask_ptr, mask, matcher.consume_token, tokens)
        return [made, *(spent - self.overhead for spent in times)]


class Xgrammar:
    def __init__(self, tokens: list[bytes]) -> None:
        vocabulary = xgrammar.TokenizerInfo([*tokens, b""], stop_token_ids=len(tokens))
        self.compiler = xgrammar.GrammarCompiler(vocabulary, max_threads=1, cache_enabled=False)
        self.mask = tvm_ffi.from_dlpack(np.zeros((1, (len(tokens) + 32) // 32), np.int32))
        idle = xgrammar.GrammarMatcher(self.compiler.compile_grammar('root ::= "a"'))
        self.overhead = overhead_of(idle.is_terminated)

    def time(self, schema: str, tokens: list[int], rounds: int) -> Times:
        """Compiling is too slow to repeat, and makes all the caches. Each round has a new matcher."""
        start = clock()
        try:
            grammar = self.compiler.compile_json_schema(schema, strict_mode=False)
        except RuntimeError:
            return [0]
        made = clock() - start
        matchers = [xgrammar.GrammarMatcher(grammar) for _ in range(rounds)]
        runs = [
            time_tokens(m.fill_next_token_bitmask, (self.mask,), m.accept_token, tokens) for m in matchers
        ]
        return [made, *(min(spent) - self.overhead for spent in zip(*runs, strict=True))]


def write_gguf(tokens: list[bytes], path: Path) -> None:
    """A model that is only a vocabulary. RWKV's kind gives any bytes as escapes, and needs no merges."""
    spellings = ["".join(f"\\x{byte:02x}" for byte in token) for token in [*tokens, b""]]
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_tokenizer_model("rwkv")
    writer.add_token_list([text or f"<{number}>" for number, text in enumerate(spellings)])
    writer.add_token_types([gguf.TokenType.NORMAL if text else gguf.TokenType.CONTROL for text in spellings])
    writer.add_eos_token_id(len(tokens))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
