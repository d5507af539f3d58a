"""The same model behind a real Ollama answers through tenon. `make e2e` runs this."""

import argparse
import json
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from asking import MAX_TOKENS, PROMPTS, SCHEMAS, Ask, faults_of
from corpora import TENON, finish
from server import call, free_port, serving

MODEL = "smollm2"
CONTEXT_TOKENS = 512
LONG_PROMPT = "Review: It broke in a day. " + "The box was brown. " * 400


@contextmanager
def ollama(program, model, threads, log_path):
    """Yields an environment whose OLLAMA_HOST is a server that has the model, and a home of its own."""
    with tempfile.TemporaryDirectory() as home:
        host = f"127.0.0.1:{free_port()}"
        environment = {"PATH": os.environ["PATH"], "HOME": home, "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1"}
        recipe = Path(home, "Modelfile")
        recipe.write_text(
            f"FROM {Path(model).resolve()}\n"
            f"PARAMETER num_ctx {CONTEXT_TOKENS}\nPARAMETER num_thread {threads}\n"
        )
        with serving([program, "serve"], environment, f"http://{host}/api/version", log_path):
            create = [program, "create", MODEL, "--file", recipe]
            subprocess.run(create, env=environment, capture_output=True, check=True)
            print("Ollama", call(f"http://{host}/api/version")[1]["version"])
            yield environment


def ask(environment, log, schema, prompt, delivery="whole", **body):
    command = [TENON, "ask", SCHEMAS / f"{schema}.yaml", prompt, "--route=ollama", f"--model={MODEL}"]
    command += [f"--log={log}", f"--max-tokens={MAX_TOKENS}", "--retries=0", "--repairs=0", "--body=-"]
    command += ["--stream"] if delivery == "streamed" else []
    start, settings = log.stat().st_size, json.dumps({"seed": 1, **body})
    run = subprocess.run(
        command, input=settings, env=environment, capture_output=True, text=True, check=False
    )
    attempts = [json.loads(line) for line in log.read_bytes()[start:].splitlines()]
    if not attempts:
        raise SystemExit(f"tenon ask logged nothing:\n{run.stderr}")
    tokens = attempts[0].get("input_tokens", "no")
    print(f"{schema:8} {delivery:9} {tokens:>4} tokens in: {(run.stdout or run.stderr).strip()}", flush=True)
    return Ask(schema, ("schema", delivery), 1, run.returncode, attempts)


def check_answers(environment, log):
    failures = []
    for turn, delivery in enumerate(("whole", "streamed")):
        asks = [ask(environment, log, schema, prompts[turn], delivery) for schema, prompts in PROMPTS.items()]
        failures += [f"{one.schema} {delivery}: {fault}" for one in asks for fault in faults_of(one)]
        if all(one.status != 0 for one in asks):
            failures.append(f"nothing was accepted {delivery}")
    return failures


def check_long_prompt(environment, log):
    """The control shows that the prompt is too long, and what Ollama does about that when it is left to."""
    failures = []
    for delivery in ("whole", "streamed"):
        one = ask(environment, log, "review", LONG_PROMPT, delivery)
        message = one.attempts[0]["generation"].get("provider_status", {}).get("message", "")
        if one.status != 2 or "context" not in message:
            failures.append(f"a prompt longer than the context was not refused, {delivery}")
    control = ask(environment, log, "review", LONG_PROMPT, truncate=True, shift=True).attempts[0]
    if not 0 < control.get("input_tokens", 0) <= CONTEXT_TOKENS:
        failures.append("Ollama did not cut the prompt when it was allowed to")
    return failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--server", "--model", "--threads", "--output"):
        parser.add_argument(name, required=True)
    options = parser.parse_args()
    log, server_log = Path(options.output, "ollama.jsonl"), Path(options.output, "ollama.log")
    log.write_bytes(b"")
    with ollama(options.server, options.model, options.threads, server_log) as environment:
        failures = check_answers(environment, log) + check_long_prompt(environment, log)
    finish(failures)


if __name__ == "__main__":
    main()
