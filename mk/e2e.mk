# A real model behind llama-server. What is downloaded stays under $(E2E) for the next run.
E2E := $(BUILD)/e2e
E2E_PYTHON := $(E2E)/venv/bin/python
E2E_THREADS ?= 1
LLAMA_PREFIX ?= $(E2E)/llama
MICROMAMBA ?= micromamba

$(E2E)/llama/bin/llama-server:
	@command -v $(MICROMAMBA) >/dev/null || \
	    { echo 'Install micromamba, or set LLAMA_PREFIX to the folder that holds bin/llama-server.' >&2; exit 2; }
	$(MICROMAMBA) create -q -y -p '$(abspath $(E2E)/llama)' --override-channels -c conda-forge 'llama.cpp=*=cpu*'

$(E2E)/venv/installed: tests/e2e/requirements.txt
	$(PYTHON) -m venv $(@D)
	$(E2E_PYTHON) -m pip install -q -r $<
	@touch $@

$(E2E)/model.gguf: tests/e2e/make_gguf.py $(E2E)/venv/installed
	$(E2E_PYTHON) $< HuggingFaceTB/SmolLM2-135M-Instruct $@

$(E2E)/ask_review: tests/e2e/ask_review.c tests/e2e/schemas/review.yaml $(TENON) $(LIBRARIES)
	$(TENON) gen tests/e2e/schemas/review.yaml -o $(E2E)/review --route llama-cpp
	$(CC) -std=c99 $(WARNINGS) $(CFLAGS) -Iruntime/include -I$(E2E)/review $(LDFLAGS) $< $(E2E)/review/*.c \
	    $(filter-out %generator.a,$(LIBRARIES)) $(PACKAGE_LIBS) -o $@

.PHONY: e2e
e2e: $(LLAMA_PREFIX)/bin/llama-server $(E2E)/model.gguf $(E2E)/ask_review ## ask a real model through llama-server
	PYTHONPATH=tests/corpora SHARED='$(abspath $(SHARED))' TENON='$(abspath $(TENON))' \
	    $(E2E_PYTHON) tests/e2e/run.py --server '$<' --model $(E2E)/model.gguf \
	    --threads $(E2E_THREADS) --program $(E2E)/ask_review --output $(E2E)
