# A real model behind llama-server and Ollama. What is downloaded stays under $(E2E) for the next run.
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

E2E_RUN = PYTHONPATH=tests/corpora SHARED='$(abspath $(SHARED))' TENON='$(abspath $(TENON))' $(E2E_PYTHON)
E2E_OPTIONS = --server '$<' --model $(E2E)/model.gguf --threads $(E2E_THREADS) --output $(E2E)

.PHONY: e2e e2e-llama e2e-ollama
e2e: e2e-llama e2e-ollama ## ask a real model through llama-server and Ollama

e2e-llama: $(LLAMA_PREFIX)/bin/llama-server $(E2E)/model.gguf $(E2E)/ask_review
	$(E2E_RUN) tests/e2e/run.py $(E2E_OPTIONS) --program $(E2E)/ask_review

e2e-ollama: $(OLLAMA_PREFIX)/bin/ollama $(E2E)/model.gguf $(TENON)
	$(E2E_RUN) tests/e2e/run_ollama.py $(E2E_OPTIONS)
