# Each fuzz/TARGET.c is linked with libFuzzer, or with fuzz/replay.c for a short seeded run. See docs/security.md.
FUZZ_TARGETS := parsers numbers patterns definitions records streams
FUZZ_SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_BUILD ?= build/fuzz

# For each target: the largest input under libFuzzer, and the number of inputs in a seeded run.
FUZZ_SIZES_parsers := 4096 4000
FUZZ_SIZES_numbers := 1024 8000
FUZZ_SIZES_patterns := 160 2000
FUZZ_SIZES_definitions := 3072 200
FUZZ_SIZES_records := 8192 1200
FUZZ_SIZES_streams := 4096 4000

FUZZ := $(BUILD)/fuzz
FUZZ_PARSERS := $(FUZZ)/generated
FUZZ_DEFINITIONS := $(wildcard fuzz/definitions/*.yaml tests/engine/lane_*.yaml) examples/incident/incident.yaml \
                    tests/contract/format1/note.yaml
fuzz_parsers = $(foreach name,$(1),$(FUZZ_PARSERS)/$(name).o $(FUZZ_PARSERS)/$(name)_hooks.o)
fuzz_programs = $(foreach name,$(1),$(FUZZ)/fuzz-$(name) $(FUZZ)/replay-$(name))

$(FUZZ)/%.o: private INCLUDES += -Igenerator -Iruntime/core -Itests -I$(FUZZ_PARSERS)
$(call objects,$(wildcard fuzz/*.c)): | $(FUZZ_PARSERS)/stamp

# gen leaves alone what would not change, hence the stamp.
$(FUZZ_PARSERS)/stamp: $(FUZZ_DEFINITIONS) $(TENON)
	for definition in $(FUZZ_DEFINITIONS); do $(TENON) gen $$definition -o $(@D) || exit; done
	touch $@
$(foreach name,$(basename $(notdir $(FUZZ_DEFINITIONS))),$(addprefix $(FUZZ_PARSERS)/$(name),.c _hooks.c _routes.c)): \
    $(FUZZ_PARSERS)/stamp ;

$(FUZZ_PARSERS)/%.o: $(FUZZ_PARSERS)/%.c
	$(COMPILE) -c $< -o $@

$(call fuzz_programs,$(FUZZ_TARGETS)): $(FUZZ)/support.o $(BUILD)/tests/engine/documents.o
$(call fuzz_programs,parsers definitions records streams): $(FUZZ)/tree.o
$(call fuzz_programs,parsers definitions records): $(FUZZ)/promises.o $(FUZZ)/portrait.o
$(call fuzz_programs,parsers): $(call fuzz_parsers,lane_mixed lane_guarded lane_lists incident logic) \
    $(FUZZ_PARSERS)/ledger.o $(FUZZ)/definitions/ledger_hooks.o
$(FUZZ)/definitions/ledger_hooks.o: | $(FUZZ_PARSERS)/stamp
$(call fuzz_programs,numbers): $(FUZZ)/exact.o $(call fuzz_parsers,figures)
$(call fuzz_programs,patterns): $(FUZZ)/pcre.o
$(call fuzz_programs,patterns): private PACKAGES += libpcre2-8
$(call fuzz_programs,records): $(call fuzz_parsers,note) $(FUZZ_PARSERS)/note_routes.o
$(call fuzz_programs,definitions): $(FUZZ)/schemas.o $(FUZZ)/compiled.o $(BUILD)/tests/pattern/gbnf_reader.o \
    $(call objects,$(CORE_SOURCES))
$(call fuzz_programs,definitions): private PACKAGES += cmocka
$(call fuzz_programs,definitions): private LDFLAGS += -rdynamic

FUZZ_LINK = $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(LIBRARIES) $(PACKAGE_LIBS) -o $@

$(FUZZ_TARGETS:%=$(FUZZ)/fuzz-%): $(FUZZ)/fuzz-%: $(FUZZ)/%.o $(FUZZ)/libfuzzer.o $(LIBRARIES)
	$(FUZZ_LINK) -fsanitize=fuzzer

$(FUZZ_TARGETS:%=$(FUZZ)/replay-%): $(FUZZ)/replay-%: $(FUZZ)/%.o $(FUZZ)/replay.o $(LIBRARIES)
	$(FUZZ_LINK)

.PHONY: fuzz fuzz-compile check-fuzz replay-compiled $(FUZZ_TARGETS:%=replay-%)
FUZZ_MAKE = $(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CPPFLAGS=-DARENA_SEPARATE_BLOCKS \
            CFLAGS='-O2 -g $(FUZZ_SANITIZE) -fsanitize=fuzzer-no-link'

fuzz: SECONDS = 600
fuzz: ## run libFuzzer on TARGET for SECONDS; SEEDS may be a pattern of files to start from
	$(if $(filter $(TARGET),$(FUZZ_TARGETS)),,$(error set TARGET to one of: $(FUZZ_TARGETS)))
	+$(FUZZ_MAKE) $(FUZZ_BUILD)/fuzz/fuzz-$(TARGET)
	mkdir -p $(FUZZ_BUILD)/kept/$(TARGET) $(FUZZ_BUILD)/found
	FUZZ_SEEDS='$(SEEDS)' $(FUZZ_BUILD)/fuzz/fuzz-$(TARGET) $(FUZZ_BUILD)/kept/$(TARGET) -max_total_time=$(SECONDS) \
	    -max_len=$(firstword $(FUZZ_SIZES_$(TARGET))) -timeout=120 -entropic_scale_per_exec_time=1 \
	    -entropic_feature_frequency_threshold=1 \
	    -print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/found/$(TARGET)-

fuzz-compile: ## compile and run the C of each definition that the fuzzer kept
	+$(FUZZ_MAKE) $(FUZZ_BUILD)/fuzz/replay-definitions
	mkdir -p $(FUZZ_BUILD)/compiled
	find $(FUZZ_BUILD)/kept/definitions -type f | FUZZ_COMPILE_IN=$(FUZZ_BUILD)/compiled \
	    xargs $(FUZZ_BUILD)/fuzz/replay-definitions -

# A build that has the sanitizers already is used as it is.
ifneq ($(findstring -fsanitize=address,$(CFLAGS)),)
check-fuzz: $(FUZZ_TARGETS:%=replay-%) replay-compiled
else
check-fuzz: ## run a few seeded inputs through each fuzz target, under ASan and UBSan
	+$(MAKE) BUILD=build/sanitize CC=clang CFLAGS='-O1 $(FUZZ_SANITIZE)' check-fuzz
endif

$(FUZZ_TARGETS:%=replay-%): replay-%: $(FUZZ)/replay-%
	$< $(lastword $(FUZZ_SIZES_$*)) $<.failed

replay-compiled: $(FUZZ)/replay-definitions
	mkdir -p $(FUZZ)/compiled
	FUZZ_COMPILE_IN=$(FUZZ)/compiled $< 8 $(FUZZ)/compiled/failed
