# Formatting and static checks. lint-tidy reads headers that `make test` has generated.
CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
OWN_FILES = $(filter-out generated/%,$(shell git ls-files))
OWN_CODE = $(filter %.c %.h %.cpp %.hpp,$(OWN_FILES))

.PHONY: format lint-format lint-python lint-tidy
format: ## lay out all C and C++ with clang-format
	$(CLANG_FORMAT) -i $(OWN_CODE)

lint-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(OWN_CODE)

lint-python:
	$(PYTHON) -m ruff check .
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(filter-out tests/%,$(filter %.py,$(OWN_FILES)))

TIDY := $(BUILD)/tidy
TIDY_SOURCES := $(if $(filter lint-tidy,$(MAKECMDGOALS)),$(filter %.c %.cpp,$(OWN_FILES)))
# The simdjson peer needs version 4, which comes from SIMDJSON_PREFIX or micromamba.
ifeq ($(wildcard $(SIMDJSON_PREFIX)/include/simdjson.h)$(shell command -v micromamba),)
TIDY_SOURCES := $(filter-out %/simdjson_peer.cpp,$(TIDY_SOURCES))
endif
$(TIDY)/bench/peers/simdjson_peer.cpp.passed: $(SIMDJSON_PREFIX)/include/simdjson.h

TIDY_FLAGS = $(STANDARD) -Igenerator -Itests -Iruntime/core -Iruntime/contract -Iruntime/client \
             -DLIBCURL_SONAME='""' -isystem $(BUILD) $(addprefix -isystem ,$(TIDY_GENERATED))

# The folders of the generated parsers that each part includes.
TIDY_GENERATED = $(CONTRACT_PARSERS) $(BUILD)/tests/engine/parsers $(LIMITS)/parser $(TIDY)/generated
$(TIDY)/examples/invoice/%: TIDY_GENERATED = $(DEMO)
$(TIDY)/tests/client/%: TIDY_GENERATED = $(CLIENT_PARSERS)
$(TIDY)/fuzz/%: TIDY_GENERATED = $(FUZZ_PARSERS)
$(TIDY)/bench/%: TIDY_GENERATED = $(BENCH) $(BENCH)/parsers
$(TIDY)/bench/%: INCLUDES += -Ibench
$(TIDY)/tests/faults/saboteur.c.passed: STANDARD += -D_GNU_SOURCE
$(TIDY)/%.cpp.passed: STANDARD := -std=c++20 -isystem $(SIMDJSON_PREFIX)/include

$(TIDY)/generated/stamp: examples/consumer/schemas/ticket.yaml tests/e2e/schemas/review.yaml $(TENON)
	for definition in $(filter %.yaml,$^); do $(TENON) gen $$definition -o $(@D) || exit; done
	touch $@

lint-tidy: $(TIDY_SOURCES:%=$(TIDY)/%.passed)
$(TIDY)/%.passed: % .clang-tidy | $(TIDY)/generated/stamp $(FUZZ_PARSERS)/stamp $(BENCH)/parsers/generated $(BENCH)/suites.inc
	@mkdir -p $(@D)
	@$(CLANG_TIDY) --quiet $< -- $(INCLUDES) $(TIDY_FLAGS) > $@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@
