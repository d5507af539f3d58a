"""Checks requests against the types that providers publish. No client is made, so nothing connects.

Needs the packages openai, anthropic, google-genai and botocore.
"""

import collections.abc
import itertools
import json
import subprocess
import sys
import tempfile
import types
import typing
from pathlib import Path

import botocore.loaders
import botocore.model
import botocore.validate
import typing_extensions
from anthropic.types.message_create_params import MessageCreateParams
from google.genai import types as google
from openai.types.chat.completion_create_params import CompletionCreateParams
from openai.types.responses.response_create_params import ResponseCreateParams


def fits(value, hint):
    """Unlike pydantic, this refuses a key that a TypedDict lacks, and looks inside an Iterable."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return any(fits(value, argument) for argument in arguments)
    if origin in (typing.Literal, typing_extensions.Literal):
        return any(value == argument and type(value) is type(argument) for argument in arguments)
    if typing_extensions.is_typeddict(hint):
        return isinstance(value, dict) and fits_fields(value, hint)
    if origin in (typing.Required, typing.NotRequired, typing.Annotated):
        return fits(value, arguments[0])
    if origin in (dict, collections.abc.Mapping):
        return isinstance(value, dict) and all(fits(inner, arguments[1]) for inner in value.values())
    if origin is not None:
        return isinstance(value, list) and all(fits(item, arguments[0]) for item in value)
    return hint is object or type(value) is hint


def fits_fields(value, record):
    fields = typing_extensions.get_type_hints(record, include_extras=True)
    required = {key for key, hint in fields.items() if typing.get_origin(hint) is typing.Required}
    return required <= value.keys() <= fields.keys() and all(fits(value[key], fields[key]) for key in value)


def typed_by(hint, extensions=()):
    return lambda body: fits({key: body[key] for key in body if key not in extensions}, hint)


def fits_google(body):
    try:
        for content in [*body["contents"], body.get("systemInstruction", {})]:
            google.Content.model_validate(content)
        google.GenerationConfig.model_validate(body.get("generationConfig", {}))
        google.ToolConfig.model_validate(body.get("toolConfig", {}))
        for tool in body.get("tools", []):
            google.Tool.model_validate(tool)
    except ValueError as error:
        print(error)
        return False
    return body.keys() <= {"contents", "systemInstruction", "generationConfig", "tools", "toolConfig"}


def bedrock_checker():
    description = botocore.loaders.Loader().load_service_model("bedrock-runtime", "service-2")
    shape = botocore.model.ServiceModel(description).operation_model("Converse").input_shape
    return lambda body: (
        not botocore.validate.ParamValidator().validate({**body, "modelId": "m"}, shape).has_errors()
    )


# Ollama publishes no types in these packages. Of llama.cpp and vLLM, the part that follows OpenAI is checked.
# Anthropic's package describes a later version of its API than tenon asks for, which has no temperature.
CHECKS = {
    "openai-chat": (typed_by(CompletionCreateParams), ["schema", "json", "prompt", "tool", "strict-tool"]),
    "openai-responses": (typed_by(ResponseCreateParams), ["schema", "json", "prompt", "tool", "strict-tool"]),
    "azure-openai": (typed_by(CompletionCreateParams), ["schema"]),
    "anthropic": (typed_by(MessageCreateParams, ["temperature"]), ["schema", "tool", "prompt"]),
    "anthropic-tool": (typed_by(MessageCreateParams, ["temperature"]), ["strict-tool", "tool"]),
    "gemini": (fits_google, ["schema", "json", "tool"]),
    "gemini-json-schema": (fits_google, ["schema", "tool"]),
    "vertex": (fits_google, ["schema"]),
    "bedrock": (bedrock_checker(), ["schema", "tool", "strict-tool"]),
    "llama-cpp": (typed_by(CompletionCreateParams, ["grammar"]), ["schema", "grammar", "tool"]),
    "vllm": (typed_by(CompletionCreateParams, ["structured_outputs"]), ["schema", "grammar", "tool"]),
}
CALLS = [
    {"id": "a", "name": "lock_door", "arguments": '{"door":"back"}', "result": "It is open", "failed": True},
    {"id": "b", "name": "read_temperature", "arguments": "{}", "result": "19"},
]
TURNS = [
    {"role": "user", "text": "Hello"},
    {"role": "assistant", "text": "{}"},
    {"role": "user", "text": "Lock up"},
    {"role": "assistant", "text": "I will", "calls": CALLS},
]


def option_sets(route, tools, folder):
    Path(folder, "turns.json").write_text(json.dumps({"schema_version": 1, "turns": TURNS}))
    Path(folder, "a.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    Path(folder, "a.pdf").write_bytes(b"%PDF-1.4")
    attachments = ["a.png"] if route in ("llama-cpp", "vllm") else ["a.png", "a.pdf"]
    yield []
    yield ["--stream", "--system", "Be brief", "--max-tokens", "100"]
    yield ["--temperature", "0.5", *(f"--attach={folder}/{name}" for name in attachments)]
    for choice in ("auto", "required", "none", "lock_door"):
        yield ["--tools", tools, "--tool-choice", choice, "--conversation", f"{folder}/turns.json"]


def main(tenon, definition, tools):
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for route, (check, methods) in CHECKS.items():
            model = "gemini-3-pro" if check is fits_google else "claude-sonnet-4-5"
            for method, options in itertools.product(methods, option_sets(route, tools, folder)):
                command = [tenon, "request", definition, "--route", route, "--method", method, *options]
                command += ["--model", model, "--prompt", "Hi"]
                body = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
                results.append(check(body) and not check({**body, "unheard_of": 1}))
                if not results[-1]:
                    print(f"{route} by {method} does not fit: {json.dumps(body)}")
    print(f"{sum(results)} of {len(results)} requests fit their provider's types")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
