#!/usr/bin/env python3
"""Write workloads for what plain records leave out, laid out as workloads.py does.

Usage: shapes.py OUTDIR [SEED]
"""

import random
import sys
import uuid
from typing import Any

from workloads import (
    COMPACT,
    WORDS,
    Json,
    Workload,
    array,
    enum,
    number,
    prose,
    record,
    string,
    write_workloads,
)

BOOLEAN: Json = {"type": "boolean"}
WIDE_GROUPS = 50
CODE = ['printf("{}: %d\\n", count);', 'if (path == "C:\\\\{}")', 'log("{}", "\x1b[0m");', "return {};", "}}"]


def nullable(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def mapping(values: Json, limit: int) -> Json:
    return {"type": "object", "additionalProperties": values, "maxProperties": limit}


def text(**keywords: str) -> Json:
    return {"type": "string", **keywords}


CONTACT = record(name=string(64), title=string(128), age=number("integer", 0, 150),
                 company=nullable(string(128)), score=number("number", 0, 1), verified=BOOLEAN,
                 note=nullable(string(512))) | {"required": ["name", "company"]}
CONTACTS = record(contacts=array(CONTACT, 64))
PLAN = record(steps=array({"anyOf": [
    record(type=enum(["search"]), query=string(256), limit=number("integer", 1, 100)),
    record(type=enum(["click"]), x=number("integer", 0, 4096), y=number("integer", 0, 4096)),
    record(type=enum(["answer"]), text=string(1024), confidence=number("number", 0, 1)),
]}, 64))
TALLIES = record(labels=mapping(string(128), 64), counts=mapping(number("integer", 0, 10**6), 64))
ORDERS = record(orders=array(record(
    id=text(format="uuid"), placed_at=text(format="date-time"), due=text(format="date"),
    client=text(format="ipv4"), sku=text(pattern="^[A-Z]{3}-[0-9]{4,6}$"),
    slug=text(pattern="^[a-z0-9]+(-[a-z0-9]+)*$")), 64))
EMBEDDING = record(model=string(64), values=array(number("number", -1, 1), 1024))
PATCH = record(files=array(record(path=string(256), content=string(16384)), 16))
WIDE_GROUP = {"name": string(64), "count": number("integer", 0, 10**6), "ratio": number("number", 0, 1),
              "enabled": BOOLEAN}
WIDE = record(**{f"{key}_{group:02}": schema
                 for group in range(WIDE_GROUPS) for key, schema in WIDE_GROUP.items()})


def contacts(rng: random.Random, absent_as_null: bool) -> Json:
    def contact() -> Json:
        full = {"name": prose(rng, 2, 3).title(), "title": prose(rng, 1, 4), "age": rng.randint(18, 90),
                "company": rng.choice([None, prose(rng, 1, 3)]), "score": round(rng.random(), 2),
                "verified": rng.random() < 0.5, "note": rng.choice([None, prose(rng, 3, 16)])}
        kept = {key: value for key, value in full.items() if key in CONTACT["required"] or rng.random() < 0.6}
        return {key: kept.get(key) for key in full} if absent_as_null else kept

    return {"contacts": [contact() for _ in range(rng.randint(8, 24))]}


def plan(rng: random.Random) -> Json:
    def step() -> Json:
        choices: list[Json] = [
            {"type": "search", "query": prose(rng, 2, 8), "limit": rng.randint(1, 100)},
            {"type": "click", "x": rng.randint(0, 1920), "y": rng.randint(0, 1080)},
            {"type": "answer", "text": prose(rng, 3, 24), "confidence": round(rng.random(), 2)}]
        return rng.choice(choices)

    return {"steps": [step() for _ in range(rng.randint(10, 30))]}


def tallies(rng: random.Random) -> Json:
    def keys() -> list[str]:
        return ["_".join(rng.sample(WORDS, 2)) for _ in range(rng.randint(4, 32))]

    return {"labels": {key: prose(rng, 1, 4) for key in keys()},
            "counts": {key: int(10 ** rng.uniform(0, 6)) for key in keys()}}


def orders(rng: random.Random) -> Json:
    def date() -> str:
        return f"{rng.randint(1990, 2040)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"

    def order() -> Json:
        clock = ":".join(f"{rng.randrange(limit):02}" for limit in (24, 60, 60))
        zone = rng.choice(["Z", "Z", ".250Z", "+02:00"])
        return {"id": str(uuid.UUID(int=rng.getrandbits(128), version=4)),
                "placed_at": f"{date()}T{clock}{zone}", "due": date(),
                "client": ".".join(str(rng.randrange(256)) for _ in range(4)),
                "sku": "".join(rng.choices("ABCDEFGHKLMNPRSTXZ", k=3)) + f"-{int(10 ** rng.uniform(3, 6))}",
                "slug": prose(rng, 1, 5).replace(" ", "-")}

    return {"orders": [order() for _ in range(rng.randint(5, 15))]}


def embedding(rng: random.Random) -> Json:
    return {"model": prose(rng, 1, 2), "values": [rng.uniform(-1, 1) for _ in range(rng.randint(128, 384))]}


def patch(rng: random.Random) -> Json:
    def line() -> str:
        return "\t" * rng.randint(0, 3) + rng.choice(CODE).format(prose(rng, 1, 3, 0.2)) + "\n"

    return {"files": [{"path": "\\".join(rng.sample(WORDS, 3)) + ".c",
                       "content": "".join(line() for _ in range(rng.randint(5, 60)))}
                      for _ in range(rng.randint(1, 4))]}


def wide(rng: random.Random) -> Json:
    values: list[Any] = []
    for _ in range(WIDE_GROUPS):
        values += [prose(rng, 1, 3), int(10 ** rng.uniform(0, 6)), round(rng.random(), 3), rng.random() < 0.5]
    return dict(zip(WIDE["properties"], values, strict=True))


SHAPES: dict[str, Workload] = {
    "contacts": (CONTACTS, lambda rng: contacts(rng, False), COMPACT),
    "contacts-openai": (CONTACTS, lambda rng: contacts(rng, True), COMPACT),
    "plan": (PLAN, plan, COMPACT),
    "tallies": (TALLIES, tallies, COMPACT),
    "orders": (ORDERS, orders, COMPACT),
    "embedding": (EMBEDDING, embedding, COMPACT),
    "patch": (PATCH, patch, COMPACT),
    "wide": (WIDE, wide, COMPACT),
}

if __name__ == "__main__":
    write_workloads(SHAPES, sys.argv)
