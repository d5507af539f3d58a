"""Fetches three vocabularies, and writes each as tokens.h reads it. Usage: vocabularies.py FOLDER."""

import base64
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from follower import write_tokens
from huggingface_hub import hf_hub_download
from sentencepiece import SentencePieceProcessor


def file_of_wheel(folder, package, member):
    subprocess.run(
        [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", folder, package], check=True
    )
    with zipfile.ZipFile(next(folder.glob(package.split("=")[0].replace("-", "_") + "-*.whl"))) as wheel:
        return wheel.read(member)


def llama3(folder):
    ranks = file_of_wheel(folder, "llama-models==0.3.0", "llama_models/llama3/tokenizer.model")
    return [base64.b64decode(line.split()[0]) for line in ranks.splitlines()] + [b""] * 255


def smollm2(_):
    """Byte-level BPE spells the bytes that are not printable as the code points from 256 on."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    byte_of = {chr(byte): byte for byte in printable}
    byte_of |= {chr(256 + i): byte for i, byte in enumerate(sorted(set(range(256)) - set(printable)))}
    model = json.loads(
        Path(hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json")).read_bytes()
    )
    special = {token["content"] for token in model["added_tokens"]}
    spellings = sorted(model["model"]["vocab"], key=model["model"]["vocab"].get)
    return [b"" if text in special else bytes(map(byte_of.get, text)) for text in spellings]


def mistral(folder):
    """SentencePiece with byte fallback, so that most bytes have two tokens."""
    proto = file_of_wheel(folder, "mistral-common==1.13.1", "mistral_common/data/tokenizer.model.v1")
    model = SentencePieceProcessor(model_proto=proto)

    def bytes_of(token):
        piece = model.id_to_piece(token)
        if model.is_byte(token):
            return bytes.fromhex(piece[3:5])
        return b"" if model.is_control(token) or model.is_unknown(token) else piece.replace("▁", " ").encode()

    return [bytes_of(token) for token in range(model.get_piece_size())]


def main():
    folder = Path(sys.argv[1])
    for fetch in (smollm2, mistral, llama3):
        write_tokens(folder / f"{fetch.__name__}.tokens", fetch(folder))


if __name__ == "__main__":
    main()
