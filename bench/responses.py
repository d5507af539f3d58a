"""Responses, whole and streamed, around incident reports. Usage: responses.py DIRECTORY [SEED]"""

import json
import random
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from workloads import Json, incident

BYTES_EACH = 2 << 20
MODEL = "example-model-2026-01-01"
CHAT = {"id": "chatcmpl-0123456789abcdefghijklmnopqrs", "created": 1780000000, "model": MODEL}


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def pieces(text: str, size: int) -> list[str]:
    return [text[at : at + size] for at in range(0, len(text), size)]


def events(values: Iterable[Json]) -> str:
    def name(value: Json) -> str:
        return f"event: {value['type']}\n" if "type" in value else ""

    return "".join(f"{name(value)}data: {compact(value)}\n\n" for value in values)


def chat(text: str) -> str:
    message: Json = {"role": "assistant", "content": text, "refusal": None, "annotations": []}
    choice = {"index": 0, "message": message, "logprobs": None, "finish_reason": "stop"}
    usage = {"prompt_tokens": 812, "completion_tokens": len(text) // 4, "total_tokens": 812 + len(text) // 4}
    return json.dumps({**CHAT, "object": "chat.completion", "choices": [choice], "usage": usage}, indent=2)


def chat_stream(text: str) -> str:
    def chunk(delta: Json, reason: str | None) -> Json:
        choice = {"index": 0, "delta": delta, "logprobs": None, "finish_reason": reason}
        return {**CHAT, "object": "chat.completion.chunk", "choices": [choice], "usage": None}

    chunks = [chunk({"content": piece}, None) for piece in pieces(text, 4)]
    return events([*chunks, chunk({}, "stop")]) + "data: [DONE]\n\n"


def responses_stream(text: str) -> str:
    place = {"type": "response.output_text.delta", "item_id": "msg_" + "0" * 50, "output_index": 0}
    deltas = [{**place, "content_index": 0, "delta": piece, "logprobs": []} for piece in pieces(text, 4)]
    message = {"type": "message", "content": [{"type": "output_text", "text": text}]}
    response = {**CHAT, "status": "completed", "error": None, "output": [message]}
    return events([*deltas, {"type": "response.completed", "response": response}])


def anthropic_tool(text: str) -> str:
    call = {"type": "tool_use", "id": "toolu_0123456789", "name": "incident", "input": json.loads(text)}
    return compact({"id": "msg_0123456789", "model": MODEL, "content": [call], "stop_reason": "tool_use"})


def anthropic_stream(text: str) -> str:
    place = {"type": "content_block_delta", "index": 0}
    deltas = [{**place, "delta": {"type": "text_delta", "text": piece}} for piece in pieces(text, 16)]
    start = {"type": "message_start", "message": {"id": "msg_0123456789", "model": MODEL, "content": []}}
    stop = {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 9}}
    return events([start, *deltas, stop, {"type": "message_stop"}])


def gemini_stream(text: str) -> str:
    def chunk(piece: str, ending: Json) -> Json:
        candidate = {"content": {"parts": [{"text": piece}], "role": "model"}, "index": 0, **ending}
        usage = {"promptTokenCount": 812, "candidatesTokenCount": 25, "totalTokenCount": 837}
        return {
            "candidates": [candidate],
            "usageMetadata": usage,
            "modelVersion": MODEL,
            "responseId": "0" * 24,
        }

    return events([*(chunk(piece, {}) for piece in pieces(text, 100)), chunk("", {"finishReason": "STOP"})])


def ollama_stream(text: str) -> str:
    def line(piece: str, ending: Json) -> str:
        message = {"role": "assistant", "content": piece}
        return compact(
            {"model": MODEL, "created_at": "2026-01-01T00:00:00.000000Z", "message": message, **ending}
        )

    lines = [line(piece, {"done": False}) for piece in pieces(text, 4)]
    return "\n".join([*lines, line("", {"done": True, "done_reason": "stop"})]) + "\n"


# How a report is wrapped, and its number of claims.
RESPONSES: dict[str, tuple[Callable[[str], str], int]] = {
    "chat-small": (chat, 1),
    "chat-large": (chat, 24),
    "anthropic-tool": (anthropic_tool, 8),
    "chat-stream": (chat_stream, 8),
    "responses-stream": (responses_stream, 8),
    "anthropic-stream": (anthropic_stream, 8),
    "gemini-stream": (gemini_stream, 8),
    "ollama-stream": (ollama_stream, 8),
}


def main(directory: str, seed: str = "1") -> None:
    Path(directory).mkdir(parents=True, exist_ok=True)
    for name, (wrap, claims) in RESPONSES.items():
        rng = random.Random(f"{name} {seed}")
        with Path(directory, f"{name}.jsonl").open("wb") as file:
            while file.tell() < BYTES_EACH:
                file.write(wrap(compact(incident(rng, claims, 3))).replace("\n", "\r").encode() + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
