# The checks that need more than `make test` does: corpora, outsiders, time or a model. docs/testing.md has their results.
SHARED ?= ../shared
NODE ?= node

CORPORA := $(SHARED)/corpora
CHECK_ENVIRONMENT = PYTHONPATH=tests/system/corpora SHARED='$(abspath $(SHARED))' TENON='$(abspath $(TENON))'
CORPORA_CHECK = $(CHECK_ENVIRONMENT) $(PYTHON)
LABELLED := json-schema-test-suite real-schemas exports.jsonl user-reports.jsonl

# $(call with,CORPORA) starts a command, and drops it with one line if any of them is absent.
absent = $(strip $(foreach corpus,$(1),$(if $(wildcard $(CORPORA)/$(corpus)),,$(corpus))))
with = $(if $(call absent,$(1)),echo '$@: skipped: $(CORPORA) lacks $(call absent,$(1)) (see docs/testing.md)'; exit;)

CHECKS := $(sort $(shell sed -n 's/^\(check-[a-z0-9-]*\):.*/\1/p' mk/checks.mk))

# CI runs these apart, or lacks their packages.
SEPARATE_CHECKS := check-consumers check-release check-limits check-decoders check-masks

.PHONY: checks $(CHECKS)
# The longest that runs on one core starts first, so that no core waits for it at the end.
checks: check-modules $(filter-out $(SEPARATE_CHECKS),$(CHECKS)) ## all the checks against corpora and outsiders, as CI runs them

check-verdicts: $(TENON) ## validate against the labels of the public corpora
	$(call with,$(LABELLED) json-parsing) $(CORPORA_CHECK) tests/system/corpora/check_verdicts.py

check-exactness: $(TENON) ## the parser against an independent validator
	$(call with,$(LABELLED)) $(CORPORA_CHECK) tests/system/corpora/check_exactness.py

check-compiled: $(TENON) ## compiled parsers against validate
	$(call with,$(LABELLED)) $(CORPORA_CHECK) tests/system/corpora/check_compiled.py exports real-schemas suite random

check-corpus: $(TENON) ## the labels of tenon corpus, and what it and tenon diff catch
	$(call with,$(LABELLED)) $(CORPORA_CHECK) tests/system/corpora/check_corpus.py

check-large: $(TENON) ## each command on schemas of up to 1.5 MB, and the members that their corpora reach
	$(call with,large-schemas) $(CORPORA_CHECK) tests/system/corpora/check_large.py

check-modules: $(TENON) ## whole documents generate and compile in time, and each entry is what it would be alone
	$(call with,documents) $(CORPORA_CHECK) tests/system/corpora/check_modules.py

check-mcp: $(BUILD)/examples/mcp_server/main ## the example MCP server against the official client
	$(PYTHON) tests/system/examples/check_mcp_server.py $<

check-routes: $(TENON) ## every dialect against its provider's subset, and answers in its shape
	$(call with,$(LABELLED)) $(CORPORA_CHECK) tests/generator/route/check_routes.py

check-streams: $(BUILD)/tests/runtime/core/guide/follow $(TENON) ## streams against the parser, and how early they stop (EVERY)
	$(call with,$(LABELLED)) $(CHECK_ENVIRONMENT) PYTHONPATH=tests/system/corpora:tests/generator/route $(PYTHON) \
	    tests/runtime/core/guide/check_streams.py $< $(EVERY)

check-masks: $(BUILD)/tests/runtime/mask/follow $(BUILD)/masks/llama3.tokens $(TENON) ## token masks against labels, brute force and random walks (EVERY)
	$(call with,real-schemas) $(CORPORA_CHECK) tests/runtime/mask/check_masks.py $< $(or $(EVERY),1) $(BUILD)/masks

check-masks-sample: $(BUILD)/tests/runtime/mask/follow $(TENON) ## the same on one schema in 6, with nothing to download
	$(call with,real-schemas) $(CORPORA_CHECK) tests/runtime/mask/check_masks.py $< 6

check-decoders: $(TENON) ## XGrammar and llguidance load each real schema's grammar and vLLM dialect
	$(call with,real-schemas) $(CORPORA_CHECK) tests/generator/route/check_decoders.py

check-patterns: $(BUILD)/tests/generator/pattern/answer ## compare patterns with node's RegExp, and formats with jsonschema-rs
	$(call with,$(LABELLED)) $(NODE) tests/generator/pattern/check_patterns.js $< $(CORPORA) && \
	    $(PYTHON) tests/runtime/core/format/check_formats.py $< $(CORPORA)

check-grammars: $(BUILD)/tests/generator/emit/gbnf/check_grammars ## compare the grammars of the real schemas with their parsers
	$(call with,real-schemas) $< $(CORPORA)/real-schemas/*.json

check-contract: $(BUILD)/tests/runtime/contract/canonicalize $(BUILD)/examples/incident/main $(TENON) ## RFC 8785's vectors, and digests against Python's rfc8785
	$(call with,jcs) for input in $(CORPORA)/jcs/input/*.json; do \
	    $< < $$input | cmp - $(CORPORA)/jcs/output/$${input##*/} || exit; \
	done
	$(PYTHON) tests/runtime/contract/check_digests.py $(TENON) $(BUILD)/examples/incident/main

check-client: $(BUILD)/tests/runtime/client/split $(TENON) ## decode the recorded responses, and check requests against the providers' types
	$(call with,envelopes) $(PYTHON) tests/runtime/client/check_recordings.py $(TENON) $< $(CORPORA)/envelopes
	$(PYTHON) tests/runtime/client/check_requests.py $(TENON) tests/runtime/client/ticket.yaml examples/assistant/home.yaml
	$(PYTHON) tests/runtime/client/check_tls.py $(TENON) tests/runtime/client/ticket.yaml

check-calls: $(BUILD)/tests/runtime/client/split $(TENON) ## decode the recorded tool calls, cut at every byte, and check the requests that follow
	$(call with,tool-calls) $(PYTHON) tests/runtime/client/check_calls.py $(TENON) $< $(CORPORA)/tool-calls
	$(call with,tool-calls) $(PYTHON) tests/runtime/client/check_next_requests.py $(TENON) tests/runtime/client/ticket.yaml $(CORPORA)/tool-calls

check-limits: export SLOW_CASES := 1
check-limits: $(patsubst %,$(BUILD)/%.run,$(filter tests/system/limits/%,$(TESTS))) ## the largest inputs, each within 5 s and 1 GiB

check-consumers: $(DIST) ## build the example consumers outside the checkout, with Make, CMake and Meson
	sh tests/system/packaging/check-consumers.sh $<

check-release: $(DIST) ## install from the archive and from a clone, and build and run every example with each
	work=$$(mktemp -d) && LLAMA_PREFIX='$(abspath $(wildcard $(LLAMA_PREFIX)))' sh tests/system/packaging/check-release.sh $< . $$work && rm -r $$work

# A real model behind llama-server and Ollama, and in one process with tenon. What is downloaded stays under $(E2E) for the next run.
E2E := $(BUILD)/e2e
E2E_PYTHON := $(E2E)/venv/bin/python
E2E_THREADS ?= 1
LLAMA_PREFIX ?= $(E2E)/llama
OLLAMA_PREFIX ?= $(E2E)/ollama
MICROMAMBA ?= micromamba

# Arguments: the folder, conda-forge's package, and the variable that names an installed one.
define install_server
@command -v $(MICROMAMBA) >/dev/null || \
    { echo 'Install micromamba, or set $(3) to the folder that holds bin/$(@F).' >&2; exit 2; }
$(MICROMAMBA) create -q -y -p '$(abspath $(1))' --override-channels -c conda-forge '$(2)=*=cpu*'
endef

$(E2E)/llama/bin/llama-server:
	$(call install_server,$(E2E)/llama,llama.cpp,LLAMA_PREFIX)

$(E2E)/ollama/bin/ollama:
	$(call install_server,$(E2E)/ollama,ollama,OLLAMA_PREFIX)

$(E2E)/venv/installed: tests/system/e2e/requirements.txt
	$(PYTHON) -m venv $(@D)
	$(E2E_PYTHON) -m pip install -q -r $<
	@touch $@

$(E2E)/model.gguf: tests/system/e2e/make_gguf.py $(E2E)/venv/installed
	$(E2E_PYTHON) $< HuggingFaceTB/SmolLM2-135M-Instruct $@

E2E_RUN = $(CHECK_ENVIRONMENT) $(E2E_PYTHON)
E2E_MODEL = --model $(E2E)/model.gguf --threads $(E2E_THREADS) --output $(E2E)
E2E_OPTIONS = --server '$<' $(E2E_MODEL)

# These alone link llama.cpp.
LLAMA_PROGRAMS := examples/local_model/main tests/system/e2e/sample tests/system/e2e/time_samplers
$(LLAMA_PROGRAMS:%=$(BUILD)/%.o): | $(if $(wildcard $(LLAMA_PREFIX)/include/llama.h),,$(LLAMA_PREFIX)/bin/llama-server)
$(LLAMA_PROGRAMS:%=$(BUILD)/%.o): private INCLUDES += -isystem $(LLAMA_PREFIX)/include
$(LLAMA_PROGRAMS:%=$(BUILD)/%): private PACKAGE_LIBS = $(shell $(PKG_CONFIG) --libs libcrypto yaml-0.1) -pthread -lm \
    -L$(LLAMA_PREFIX)/lib -Wl,-rpath,$(abspath $(LLAMA_PREFIX))/lib -lllama -lggml

.PHONY: e2e e2e-local e2e-llama e2e-tools e2e-streams e2e-ollama
e2e: e2e-local e2e-llama e2e-tools e2e-streams e2e-ollama ## ask a real model in one process, and through llama-server and Ollama

e2e-local: $(BUILD)/examples/local_model/main $(BUILD)/tests/system/e2e/sample $(E2E)/model.gguf $(TENON)
	$(E2E_RUN) tests/system/e2e/run_local.py $(E2E_MODEL) --example $< --program $(word 2,$^)

e2e-llama: $(LLAMA_PREFIX)/bin/llama-server $(E2E)/model.gguf $(BUILD)/tests/system/e2e/ask_review
	$(E2E_RUN) tests/system/e2e/run.py $(E2E_OPTIONS) --program $(BUILD)/tests/system/e2e/ask_review

e2e-tools: $(LLAMA_PREFIX)/bin/llama-server $(E2E)/model.gguf $(BUILD)/examples/assistant/main
	$(E2E_RUN) tests/system/e2e/run_tools.py $(E2E_OPTIONS) --program $(BUILD)/examples/assistant/main

e2e-streams: $(LLAMA_PREFIX)/bin/llama-server $(E2E)/model.gguf $(BUILD)/examples/packing_list/main $(TENON)
	$(E2E_RUN) tests/system/e2e/run_streams.py $(E2E_OPTIONS) --program $(BUILD)/examples/packing_list/main --tenon $(TENON)

e2e-ollama: $(OLLAMA_PREFIX)/bin/ollama $(E2E)/model.gguf $(TENON)
	$(E2E_RUN) tests/system/e2e/run_ollama.py $(E2E_OPTIONS)
