"""Seeded schemas that combine keywords as no author would, over so few keys and values that they collide."""

import random

from corpora import Case, dumps

KEYS = ["a", "b", "c", "ab"]
VALUES = [None, True, 0, 1, 2, 3, 1.5, "", "a", "b", "ab", [], {}, [1], {"a": 1}]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object", "object", "object"]
KEYWORDS_OF_TYPE = {
    "string": {"minLength", "maxLength", "pattern"},
    "number": {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"},
    "array": {"minItems", "maxItems", "uniqueItems", "items"},
    "object": {"minProperties", "maxProperties", "properties", "required"},
}


def without_slips(schema):
    """A keyword beside a type that it does not check is refused, so the type moves into allOf."""
    named = str(schema.get("type", TYPES)).replace("integer", "number")
    if any(name not in named and keywords & schema.keys() for name, keywords in KEYWORDS_OF_TYPE.items()):
        schema["allOf"] = [*schema.get("allOf", []), {"type": schema.pop("type")}]
    return schema


def random_value(rng, depth):
    kind = rng.random()
    if depth == 0 or kind < 0.3:
        return rng.choice(VALUES)
    if kind < 0.5:
        return [random_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return {key: random_value(rng, depth - 1) for key in rng.sample(KEYS, rng.randrange(4))}


def random_schema(rng, depth, references):
    """A schema may refer to `references` in place, and to the root and every definition inside a value."""
    if rng.random() < 0.08:
        return rng.random() < 0.7

    def same():
        return random_schema(rng, depth - 1, references)

    def inner():
        return random_schema(rng, depth - 1, ["#", "#/$defs/x", "#/$defs/y"])

    def some(items):
        return rng.sample(items, rng.randint(1, 2))

    def several(make):
        return lambda: [make() for _ in range(rng.randint(1, 3))]

    def keyed(keys, make):
        return lambda: {key: make() for key in some(keys)}

    counts = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"]
    bounds = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"]
    makers = [
        *[("type", lambda: rng.choice(TYPES))] * 6,
        ("type", lambda: list(dict.fromkeys(some(TYPES)))),
        ("enum", lambda: some(VALUES)),
        ("const", lambda: rng.choice(VALUES)),
        ("required", lambda: some(KEYS)),
        ("pattern", lambda: rng.choice(["^a", "b$"])),
        ("uniqueItems", lambda: True),
        ("dependentRequired", keyed(KEYS, lambda: some(KEYS))),
        (rng.choice(counts), lambda: rng.randrange(3)),
        (rng.choice(bounds), lambda: rng.choice([1, 2, 1.5])),
        *[("$ref", lambda: rng.choice(references))] * bool(references),
    ]
    if depth > 0:
        makers += [("properties", keyed(KEYS, inner))] * 6 + [
            *[(name, several(same)) for name in ["allOf", "anyOf", "oneOf"] * 2],
            *[(name, same) for name in ["not", "if"]],
            *[(name, inner) for name in ["additionalProperties", "items", "contains", "propertyNames"]],
            *[(name, inner) for name in ["unevaluatedProperties", "unevaluatedItems"]],
            ("prefixItems", several(inner)),
            ("patternProperties", keyed(["^a", "b$"], inner)),
            ("dependentSchemas", keyed(KEYS, same)),
        ]
    schema = {name: make() for name, make in rng.sample(makers, rng.randint(1, 3))}
    if "if" in schema:
        schema.update({name: same() for name in some(["then", "else"])})
    if "contains" in schema and rng.random() < 0.5:
        schema[rng.choice(["minContains", "maxContains"])] = rng.randrange(3)
    return without_slips(schema)


def random_cases(count, seed=0):
    for index in range(count):
        rng = random.Random(f"{seed}/{index}")
        root = random_schema(rng, 3, ["#/$defs/x", "#/$defs/y"])
        definitions = {"x": random_schema(rng, 2, ["#/$defs/y"]), "y": random_schema(rng, 1, [])}
        root = {**(root if isinstance(root, dict) else {"allOf": [root]}), "$defs": definitions}
        payloads = [(dumps(random_value(rng, 3)), True) for _ in range(40)]
        yield Case(f"random {seed}/{index}", dumps(root), payloads)
