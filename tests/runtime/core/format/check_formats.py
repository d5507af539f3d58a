"""Holds the formats to the JSON Schema Test Suite, and to jsonschema-rs on seeded mutations.

Usage: check_formats.py ANSWER_PROGRAM CORPORA [COUNT]
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import jsonschema_rs

URIS = ["https://u:p@[v1.a]:80/a/%41?q=é#f", "//例え.jp/a:b", "a/b?\ue000", "x://[::1.2.3.4]/"]
MORE_SEEDS = {
    "email": ['"a\\"b"@x.y', "a" * 63 + "@[ipv6:1::2]"],
    "idn-hostname": ["münchen.de", "இந்தியா.a", "例え。テ・スト", "l·l", "א׳1.b", "بي\u200cب٠", "é" * 57],
    "idn-email": ["josé@münchen.de", '"é é"@a.b', "é@[1.2.3.4]"],
    "uri": URIS,
    "uri-reference": URIS,
    "iri": URIS,
    "iri-reference": URIS,
    "uri-template": ["/a/{b}{?c.d,e*,f:123}#é%20", "{+%41_}[x]'"],
    "json-pointer": ["/a~0b/~1/é"],
    "relative-json-pointer": ["10/a~0", "0#"],
}
LETTERS = "0123456789:::...--+/@[]%#?{}~*,\"\\ <>_'aefxnvzZTtPWYMDHS\t\n\x7f\x80é\ue000\ufffe\U000e0001"

# What jsonschema-rs accepts and tenon rejects; docs/reference/schemas.md gives the reasons.
STRICTER = {
    "hostname": "xn--",
    "email": "xn--|<.*>|\t",
    "idn-hostname": "xn--|[A-Z\U000e0001]",
    "idn-email": "xn--|<.*>|\t|\\\\[^ -~]|@.*[A-Z\U000e0001]",
    "uri-template": "[\x80-\x9f\ufffe\U000e0001]",
}


def outsider_misjudges(text):
    """Beside a katakana middle dot, jsonschema-rs counts only the main blocks of Han and kana."""
    try:
        name = text.removeprefix("xn--").encode("ascii").decode("punycode")
    except UnicodeError:
        return False
    return "\u30fb" in name and re.search("[\u31f0-\u31ff\u3400-\u4dbf\U00020000-\U000323af]", name)


def verdicts(name, texts):
    question = json.dumps({"format": name, "texts": texts})
    answer = subprocess.run([sys.argv[1]], input=question, capture_output=True, text=True, check=True)
    return json.loads(answer.stdout)["verdicts"]


def suite_cases(name):
    path = Path(sys.argv[2], "json-schema-test-suite/draft2020-12/optional/format", name + ".json")
    groups = json.loads(path.read_text()) if name not in MORE_SEEDS or path.exists() else []
    return {t["data"]: t["valid"] for group in groups for t in group["tests"] if isinstance(t["data"], str)}


def mutate(generator, text):
    for _ in range(generator.randint(1, 3)):
        at = generator.randint(0, len(text))
        start = generator.randint(0, len(text))
        added = generator.choice(
            ["", generator.choice(LETTERS), text[start : start + generator.randint(1, 4)]]
        )
        text = text[:at] + added + text[at + generator.choice([0, 1, len(added)]) :]
    return text


def check(name, count):
    cases = suite_cases(name)
    faults = [
        text for text, ours in zip(cases, verdicts(name, list(cases)), strict=True) if ours != cases[text]
    ]
    generator = random.Random(name)
    seeds = [*cases, *[text for text in cases if cases[text]] * 3, *MORE_SEEDS.get(name, []) * 3]
    texts = [mutate(generator, generator.choice(seeds)) for _ in range(count)]
    outsider = jsonschema_rs.Draft202012Validator({"format": name}, validate_formats=True)
    accepted = stricter = 0
    for text, ours in zip(texts, verdicts(name, texts), strict=True):
        accepted += ours
        if ours == outsider.is_valid(text) or (ours and name == "hostname" and outsider_misjudges(text)):
            continue
        if not ours and name in STRICTER and re.search(STRICTER[name], text, re.DOTALL):
            stricter += 1
        else:
            faults.append(text)
    print(
        f"{name}: {len(cases)} suite cases, {accepted} of {count} mutations accepted, "
        f"{stricter} rejected by a documented exception, {len(faults)} wrong",
        *map(ascii, faults[:8]),
    )
    return accepted and not faults


def main():
    names = ["date-time", "date", "time", "duration", "hostname", "ipv4", "ipv6", "uuid", *MORE_SEEDS]
    count = int(sys.argv[3]) if len(sys.argv) > 3 else 15000
    results = [check(name, count) for name in names]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
