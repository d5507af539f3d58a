"""What each provider documents that it takes, written without looking at the generator's table."""

import re

NOTES = {"title", "description"}
SHAPE = NOTES | {"type", "enum", "anyOf", "properties", "required", "items"}
REFERENCES = {"$ref", "$defs", "additionalProperties"}
BOUNDS = {"minimum", "maximum", "minItems", "maxItems"}
EXCLUSIVE = {"exclusiveMinimum", "exclusiveMaximum"}
STRINGS = {"pattern", "format"}
LOCAL = SHAPE | REFERENCES | BOUNDS | STRINGS | {"const", "default", "minLength", "maxLength"}
FORMATS = {"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}


def children(schema):
    yield from schema.get("properties", {}).values()
    yield from schema.get("anyOf", [])
    yield from schema.get("prefixItems", [])
    yield from (schema[key] for key in ("items", "additionalProperties") if isinstance(schema.get(key), dict))


def walk(schema):
    yield schema
    for child in [*children(schema), *schema.get("$defs", {}).values()]:
        yield from walk(child)


def resolve(root, reference):
    return root if reference == "#" else root["$defs"][reference.removeprefix("#/$defs/")]


def types_of(schema):
    named = schema.get("type", [])
    return [named] if isinstance(named, str) else named


def values_of(schema):
    return schema.get("enum", [schema["const"]] if "const" in schema else [])


def levels(root, schema, trail=()):
    if "$ref" in schema:
        reference = schema["$ref"]
        return (
            0 if reference in (*trail, "#") else levels(root, resolve(root, reference), (*trail, reference))
        )
    return ("object" in types_of(schema)) + max((levels(root, c, trail) for c in children(schema)), default=0)


def has_cycle(root, steps=children):
    def reaches(schema, goal, seen):
        if "$ref" not in schema:
            return any(reaches(child, goal, seen) for child in steps(schema))
        if schema["$ref"] == goal or schema["$ref"] in seen:
            return schema["$ref"] == goal
        seen.add(schema["$ref"])
        return reaches(resolve(root, schema["$ref"]), goal, seen)

    goals = {schema["$ref"] for schema in walk(root) if "$ref" in schema}
    return any(reaches(resolve(root, goal), goal, set()) for goal in goals)


def vocabulary(root, keywords, formats):
    for schema in walk(root):
        yield from (f"keyword {key}" for key in schema.keys() - keywords)
        if schema.get("format") not in (None, *formats):
            yield f"format {schema['format']}"
        if not schema.keys() & {"type", "anyOf", "$ref"}:
            yield "a schema with no type"


def strict(root):
    if root.get("type") != "object" or "anyOf" in root:
        yield "a root that is no plain object"
    for schema in walk(root):
        if "object" in types_of(schema) and schema.get("additionalProperties") is not False:
            yield "an open object"
        if "array" in types_of(schema) and "items" not in schema:
            yield "an array with no items"
        if "anyOf" in schema and schema.keys() & {"type", "properties"}:
            yield "a type beside anyOf"
        if any(isinstance(value, dict | list) for value in values_of(schema)):
            yield "an enum of containers"
        if re.search(r"\(\?<?[=!]|\\b", schema.get("pattern", "").replace("\\\\", "")):
            yield "lookaround"


def openai_family(root, keywords, most_properties, most_levels):
    yield from vocabulary(root, keywords, FORMATS)
    yield from strict(root)
    for schema in walk(root):
        if list(schema.get("properties", {})) != schema.get("required", []):
            yield "an optional property"
        if "$ref" in schema and len(schema) > 1:
            yield "siblings of $ref"
        if any(isinstance(value, str) and re.search('["\n]', value) for value in values_of(schema)):
            yield "a quote in an enum"
    if sum(len(schema.get("properties", {})) for schema in walk(root)) > most_properties:
        yield "too many properties"
    if sum(len(schema.get("enum", [])) for schema in walk(root)) > 1000:
        yield "too many enum values"
    if levels(root, root) > most_levels:
        yield "too many levels"


def openai(root):
    keywords = SHAPE | REFERENCES | BOUNDS | EXCLUSIVE | STRINGS | {"const", "multipleOf"}
    return openai_family(root, keywords, 5000, 10)


def azure(root):
    return openai_family(root, SHAPE | REFERENCES | {"const"}, 100, 5)


def anthropic(root):
    yield from vocabulary(root, SHAPE | REFERENCES | STRINGS | {"const", "minItems"}, FORMATS | {"uri"})
    yield from strict(root)
    schemas = list(walk(root))
    if any(schema.get("minItems", 0) > 1 for schema in schemas):
        yield "minItems above 1"
    if has_cycle(root):
        yield "recursion"


def anthropic_counts(root):
    """The limits that depend on the model, and skip what a $ref holds."""
    inline = walk({key: part for key, part in root.items() if key != "$defs"})
    members = [
        (name in s.get("required", []), m) for s in inline for name, m in s.get("properties", {}).items()
    ]
    if sum(not required for required, _ in members) > 24:
        yield "too-many-optional"
    if sum("anyOf" in member or len(types_of(member)) > 1 for _, member in members) > 16:
        yield "too-many-unions"


def gemini(root):
    yield from vocabulary(
        root, SHAPE | BOUNDS | {"nullable", "format", "propertyOrdering"}, {"date-time", "date"}
    )
    for schema in walk(root):
        if schema.get("type", "STRING") not in ("STRING", "NUMBER", "INTEGER", "BOOLEAN", "ARRAY", "OBJECT"):
            yield f"type {schema['type']}"
        if not all(isinstance(value, str) and schema["type"] == "STRING" for value in values_of(schema)):
            yield "an enum that is not of strings"
        if "" in values_of(schema):
            yield "an empty string in an enum"
        if schema.get("type") == "OBJECT" and not schema.get("properties"):
            yield "an object with no properties"
        if schema.get("type") == "ARRAY" and "items" not in schema:
            yield "an array with no items"
        if list(schema.get("properties", {})) != schema.get("propertyOrdering", []):
            yield "properties with no order"


def gemini_json_schema(root):
    def required_children(schema):
        yield from (schema["properties"][name] for name in schema.get("required", []))
        yield from children({key: schema[key] for key in ("anyOf", "items", "prefixItems") if key in schema})

    keywords = SHAPE | REFERENCES | BOUNDS | {"format", "prefixItems", "propertyOrdering"}
    yield from vocabulary(root, keywords, {"date-time", "date", "time"})
    for schema in walk(root):
        if any(value is None or isinstance(value, bool | dict | list) for value in values_of(schema)):
            yield "an enum of neither strings nor numbers"
        if "$ref" in schema and any(not key.startswith("$") for key in schema):
            yield "siblings of $ref"
    if has_cycle(root, required_children):
        yield "recursion through required properties"


def llama_cpp(root):
    yield from vocabulary(root, LOCAL, {"date-time", "date", "time", "uuid"})
    for schema in walk(root):
        pattern = schema.get("pattern", "^$")
        if pattern[0] + pattern[-1] != "^$" or re.search(r"\\[dswDSWpPbB]|\(\?", pattern.replace("\\\\", "")):
            yield f"pattern {pattern}"
        if schema.get("$ref") == "#":
            yield "a reference to the root"
        if max(schema.get(key, 0) for key in ("minLength", "maxLength", "minItems", "maxItems")) >= 2000:
            yield "a count past the repetition threshold"
        if schema.keys() & {"minimum", "maximum"} and "integer" not in types_of(schema):
            yield "an ignored bound"


def vllm(root):
    yield from vocabulary(root, LOCAL | EXCLUSIVE | {"prefixItems"}, FORMATS | {"uri", "uri-reference"})
    for schema in walk(root):
        if schema.keys() & STRINGS and schema.keys() & {"minLength", "maxLength"}:
            yield "a length beside a pattern or format"


# One route of each family: the others are sent the same schema.
SUBSETS = {
    "openai-chat": openai,
    "azure-openai": azure,
    "anthropic": anthropic,
    "gemini": gemini,
    "gemini-json-schema": gemini_json_schema,
    "llama-cpp": llama_cpp,
    "vllm": vllm,
}
