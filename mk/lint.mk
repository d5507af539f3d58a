# Formatting and static checks.
CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
OWN_FILES = $(filter-out generated/% tests/golden/invoice/%,$(shell git ls-files))
OWN_CODE = $(filter %.c %.h %.cpp %.hpp,$(OWN_FILES))

.PHONY: format lint-format lint-python lint-tidy
format: ## lay out all C and C++ with clang-format
	$(CLANG_FORMAT) -i $(OWN_CODE)

lint-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(OWN_CODE)

lint-python:
	$(PYTHON) -m ruff check .
	$(PYTHON) -m mypy --config-file .ci/mypy.ini --cache-dir $(BUILD)/mypy $(filter-out tests/%,$(filter %.py,$(OWN_FILES)))

TIDY := $(BUILD)/tidy
TIDY_SOURCES := $(if $(filter lint-tidy,$(MAKECMDGOALS)),$(filter %.c %.cpp,$(OWN_FILES)))
# A stored record's hooks have a header only while it is replayed.
TIDY_SOURCES := $(filter-out tests/runtime/contract/edition1/%,$(TIDY_SOURCES))
# The simdjson peer needs version 4, which comes from SIMDJSON_PREFIX or micromamba.
ifeq ($(wildcard $(SIMDJSON_PREFIX)/include/simdjson.h)$(shell command -v micromamba),)
TIDY_SOURCES := $(filter-out %/simdjson_peer.cpp,$(TIDY_SOURCES))
endif
$(TIDY)/bench/peers/simdjson_peer.cpp.passed: $(SIMDJSON_PREFIX)/include/simdjson.h

# What links llama.cpp is read with its real headers, which come without the packages that it needs to run.
LLAMA_HEADER := $(firstword $(wildcard $(LLAMA_PREFIX)/include/llama.h) $(BUILD)/llama-headers/include/llama.h)
ifeq ($(wildcard $(LLAMA_HEADER))$(shell command -v $(MICROMAMBA)),)
TIDY_SOURCES := $(filter-out $(LLAMA_PROGRAMS:=.c),$(TIDY_SOURCES))
endif
$(LLAMA_PROGRAMS:%=$(TIDY)/%.c.passed): | $(LLAMA_HEADER)
$(LLAMA_PROGRAMS:%=$(TIDY)/%.c.passed): private INCLUDES += -isystem $(dir $(LLAMA_HEADER))
$(BUILD)/llama-headers/include/llama.h:
	$(MICROMAMBA) create -q -y --no-deps -p '$(abspath $(BUILD))/llama-headers' --override-channels -c conda-forge 'llama.cpp=*=cpu*'

TIDY_FLAGS = $(STANDARD) $(TEST_INCLUDES) -DLIBCURL_SONAME='""' $(addprefix -isystem ,$(BUILD) $(PARSER_FOLDERS))

$(filter $(TIDY)/bench/%,$(TIDY_SOURCES:%=$(TIDY)/%.passed)): | $(BENCH_PARSERS:=.h) $(BENCH)/suites.inc \
    $(YYJSON_SOURCE)/yyjson.c
$(TIDY)/bench/%: private PARSER_FOLDERS := $(BENCH) $(BENCH)/parsers $(YYJSON_SOURCE)
$(TIDY)/bench/%: private INCLUDES += -Ibench
$(TIDY)/tests/system/faults/saboteur.c.passed: private STANDARD += -D_GNU_SOURCE
$(TIDY)/tests/runtime/core/value/from_cxx.cpp.passed: | $(BUILD)/tests/runtime/core/value/parcel.h
$(TIDY)/tests/runtime/core/value/from_cxx.cpp.passed: private PARSER_FOLDERS := $(BUILD)/tests/runtime/core/value
$(TIDY)/%.cpp.passed: private STANDARD := -std=c++20 -isystem $(SIMDJSON_PREFIX)/include

# The joined runtime is embedded as 700,000 numbers, which would take longer to read than any source.
$(TIDY)/generator/driver/joined_runtime.c.passed: | $(TIDY)/joined/tenon.h.inc $(TIDY)/joined/tenon.c.inc
$(TIDY)/generator/driver/joined_runtime.c.passed: private INCLUDES += -I$(TIDY)
$(TIDY)/joined/%.inc:
	@mkdir -p $(@D)
	echo 0 > $@

lint-tidy: $(TIDY_SOURCES:%=$(TIDY)/%.passed)
$(TIDY)/%.passed: % .clang-tidy
	@mkdir -p $(@D)
	$(call say,tidy)$(CLANG_TIDY) --quiet $< -- $(INCLUDES) $(TIDY_FLAGS) > $@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@
