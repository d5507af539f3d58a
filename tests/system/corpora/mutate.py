"""Seeded near misses of JSON values, and of nothing else: the results are always JSON."""

import copy
import random
from decimal import Decimal

from corpora import Number, dumps, loads

SCALARS = [None, True, False, 0, 1, -1, 2, 7, 100, 256, 2**31, 2**63, "", "a", "b", "x y", "é", "0"]
OTHERS = [Number("0.5"), Number("1.0"), Number("-2.25"), Number("1e2"), [], {}, [1], {"a": 1}, [1, 1]]


def places(holder):
    """Yields (container, key) for every value below the holder."""
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places(holder[key])


def vocabulary(definition):
    """The keys and values that the schema mentions: they reach its branches and the edges of its bounds."""
    keys, values = ["a", "zz"], SCALARS + OTHERS
    for holder, key in places([definition]):
        value = holder[key]
        if key in ("properties", "dependencies", "dependentSchemas") and isinstance(value, dict):
            keys = keys + list(value)
        elif key in ("required", "enum") and isinstance(value, list):
            values = values + value[:8]
            keys = keys + [name for name in value[:8] if isinstance(name, str)]
        elif key in ("const", "default", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"):
            values = values + [value]
    return keys, values


def changed(rng, value, keys, values):
    pick = copy.deepcopy(rng.choice(values))
    if rng.random() < 0.3 or value is None or isinstance(value, bool):
        return pick
    if isinstance(value, int | Decimal):
        return rng.choice([value + 1, value - 1, -value, value * 10, value + Decimal("0.5")])
    if isinstance(value, str):
        at = rng.randrange(len(value) + 1)
        return rng.choice([value[:at], value[:at] + rng.choice("a0-:. Zé") + value[at + 1 :], value * 2])
    if isinstance(value, list):
        return rng.choice(
            [value[:-1], value[1:], value + copy.deepcopy(value[:1]), [*value, pick], value[::-1]]
        )
    items = list(value.items())
    rng.shuffle(items)
    return rng.choice([dict(items), dict(items[1:]), {**value, rng.choice(keys): pick}])


def mutants(case, count):
    """The case's payloads, then variations of them."""
    rng = random.Random(case.name)
    keys, values = vocabulary(loads(case.definition))
    texts = [text for text, _ in case.payloads]
    seeds = [text for text, valid in case.payloads if valid] or texts
    for _ in range(count):
        root = [loads(rng.choice(seeds if rng.random() < 0.8 else texts))]
        for _ in range(rng.choice([1, 1, 1, 2, 3])):
            holder, key = rng.choice(list(places(root)))
            holder[key] = changed(rng, holder[key], keys, values)
        texts.append(dumps(root[0]))
    return list(dict.fromkeys(texts))
