"""Checks requests against the types that providers publish. No client is made, so nothing connects.

Needs the packages openai, anthropic, google-genai and botocore.
"""

import collections.abc
import itertools
import json
import subprocess
import sys
import types
import typing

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
        google.GenerationConfig.model_validate(body["generationConfig"])
    except ValueError as error:
        print(error)
        return False
    return body.keys() <= {"contents", "systemInstruction", "generationConfig"}


def bedrock_checker():
    description = botocore.loaders.Loader().load_service_model("bedrock-runtime", "service-2")
    shape = botocore.model.ServiceModel(description).operation_model("Converse").input_shape
    return lambda body: (
        not botocore.validate.ParamValidator().validate({**body, "modelId": "m"}, shape).has_errors()
    )


# Ollama publishes no types in these packages. Of llama.cpp and vLLM, the part that follows OpenAI is checked.
CHECKS = {
    "openai-chat": (typed_by(CompletionCreateParams), ["schema", "json", "prompt"]),
    "openai-responses": (typed_by(ResponseCreateParams), ["schema", "json", "prompt"]),
    "azure-openai": (typed_by(CompletionCreateParams), ["schema"]),
    "anthropic": (typed_by(MessageCreateParams), ["schema", "tool", "prompt"]),
    "anthropic-tool": (typed_by(MessageCreateParams), ["strict-tool", "tool"]),
    "gemini": (fits_google, ["schema", "json"]),
    "gemini-json-schema": (fits_google, ["schema"]),
    "vertex": (fits_google, ["schema"]),
    "bedrock": (bedrock_checker(), ["schema", "tool", "strict-tool"]),
    "llama-cpp": (typed_by(CompletionCreateParams, ["grammar"]), ["schema", "grammar"]),
    "vllm": (typed_by(CompletionCreateParams, ["structured_outputs"]), ["schema", "grammar"]),
}
OPTIONS = [[], ["--stream", "--system", "Be brief", "--max-tokens", "100"]]


def main(tenon, definition):
    results = []
    for route, (check, methods) in CHECKS.items():
        for method, options in itertools.product(methods, OPTIONS):
            command = [tenon, "request", definition, "--route", route, "--method", method, *options]
            command += ["--model", "claude-sonnet-4-5", "--prompt", "Hi"]
            body = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
            results.append(check(body) and not check({**body, "unheard_of": 1}))
            if not results[-1]:
                print(f"{route} by {method} does not fit: {json.dumps(body)}")
    print(f"{sum(results)} of {len(results)} requests fit their provider's types")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
