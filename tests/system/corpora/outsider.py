"""An independent validator, and the schema that tenon emits for it to read."""

import tempfile
from decimal import Decimal
from pathlib import Path

import jsonschema_rs
from corpora import loads, tenon


def outsider(schema):
    return jsonschema_rs.validator_for(schema, validate_formats=True, ignore_unknown_formats=True)


def emitted_schema(case, options):
    with tempfile.TemporaryDirectory() as folder:
        run = tenon(case, "gen", "-o", folder, "--name", "sample", "--small", "--route", "vllm", *options)
        if run.returncode != 0:
            run = tenon(case, "gen", "-o", folder, "--name", "sample", "--small", *options)
        assert run.returncode == 0, f"{case.name} validates, but does not generate:\n{run.stderr.decode()}"
        return loads(Path(folder, "sample.schema.json").read_text(encoding="utf-8"), Decimal)
