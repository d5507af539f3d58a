"""The validators that users would pick instead, each as a function from a line to its verdict or value."""

import gc
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

import jsonschema_rs
import msgspec
import pydantic

Check = Callable[[bytes], object]
SCALARS = {"string": str, "integer": int, "number": float}
BOUNDS = {"minimum": "ge", "maximum": "le", "maxLength": "max_length", "maxItems": "max_length"}


def seconds_for(check: Check, lines: Sequence[bytes]) -> float:
    """Return the processor time for all lines. The loop runs in C, with the collector off."""
    gc.disable()
    start = time.process_time()
    deque(map(check, lines), maxlen=0)
    seconds = time.process_time() - start
    gc.enable()
    return seconds


def fastest(checks: Sequence[Check], sample: Sequence[bytes]) -> Check:
    return min(checks, key=lambda check: min(seconds_for(check, sample) for _ in range(3)))


def jsonschema_rs_verdict(schema: Any, sample: Sequence[bytes]) -> Check:
    """Return whichever is faster here: validating the text itself, or what msgspec decodes from it."""
    of_text = jsonschema_rs.JsonTextValidator(schema, validate_formats=True, offline=True).is_valid
    of_value = jsonschema_rs.validator_for(schema, validate_formats=True, offline=True).is_valid
    decode = msgspec.json.Decoder().decode
    return fastest([of_text, lambda line: of_value(decode(line))], sample)


def jsonschema_rs_errors(schema: Any, sample: Sequence[bytes]) -> Check:
    """Likewise for a list of all errors."""
    of_text = jsonschema_rs.JsonTextValidator(schema, validate_formats=True, offline=True).iter_errors
    of_value = jsonschema_rs.validator_for(schema, validate_formats=True, offline=True).iter_errors
    decode = msgspec.json.Decoder().decode
    return fastest([lambda line: list(of_text(line)), lambda line: list(of_value(decode(line)))], sample)


def annotation(schema: Any, record: Callable[[dict[str, Any]], Any], bounded: Callable[..., Any]) -> Any:
    """Return the type for a schema of workloads.py, given a library's way to make records and bounds."""
    if "anyOf" in schema:
        return annotation(schema["anyOf"][1], record, bounded) | None
    if "enum" in schema:
        return Literal[tuple(schema["enum"])]
    if schema["type"] == "object":
        return record({key: annotation(part, record, bounded) for key, part in schema["properties"].items()})
    if schema["type"] == "array":
        plain: Any = list.__class_getitem__(annotation(schema["items"], record, bounded))
    else:
        plain = SCALARS[schema["type"]]
    return Annotated[plain, bounded(**{BOUNDS[key]: schema[key] for key in BOUNDS if key in schema})]


def msgspec_value(schema: Any) -> Check:
    def record(members: dict[str, Any]) -> Any:
        return msgspec.defstruct("Record", list(members.items()), forbid_unknown_fields=True, gc=False)

    return msgspec.json.Decoder(annotation(schema, record, msgspec.Meta)).decode


def pydantic_value(schema: Any) -> Check:
    def record(members: dict[str, Any]) -> Any:
        fields: dict[str, Any] = {key: (kind, ...) for key, kind in members.items()}
        return pydantic.create_model("Record", __config__=pydantic.ConfigDict(extra="forbid"), **fields)

    return pydantic.TypeAdapter(annotation(schema, record, pydantic.Field)).validator.validate_json
