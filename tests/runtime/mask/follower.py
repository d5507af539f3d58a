"""Talks to the program of follow.c, and to others that answer each line with a line."""

import json
import subprocess
import tempfile
from pathlib import Path


class Program:
    def __init__(self, *command):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, *words):
        self.process.stdin.write(" ".join(map(str, words)).encode() + b"\n")
        self.process.stdin.flush()
        line = self.process.stdout.readline()
        if not line:
            raise RuntimeError(f"{self.process.args[0]} ended with status {self.process.wait()}")
        return line.decode(errors="replace").strip()

    def load(self, case, mode):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "sample" + case.suffix)
            path.write_text(case.definition, encoding="utf-8")
            return self.ask(mode, path) == "loaded"


class Follower(Program):
    def __init__(self, program, tokens_file):
        super().__init__(program, tokens_file)
        self.tokens = [bytes.fromhex(line[1:]) for line in Path(tokens_file).read_text().split()]
        self.number_of = {token: number for number, token in enumerate(self.tokens)}

    def cut(self, text):
        """Into the longest tokens that fit, one after another."""
        rest, numbers = text.encode(), []
        while rest:
            size = next(size for size in range(min(len(rest), 32), 0, -1) if rest[:size] in self.number_of)
            numbers.append(self.number_of[rest[:size]])
            rest = rest[size:]
        return numbers


def write_tokens(path, tokens):
    """As tokens.h reads them."""
    path.write_text("".join(f"x{token.hex()}\n" for token in tokens))


def as_a_model_writes(text, ensure_ascii=False):
    return json.dumps(json.loads(text), ensure_ascii=ensure_ascii)
