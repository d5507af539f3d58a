# Each tests/fuzz/TARGET.c is linked with libFuzzer, or with tests/replay.c for a short seeded run. See docs/testing.md.
FUZZ_TARGETS := parsers numbers patterns definitions records streams guide masks
FUZZ_SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_BUILD ?= build/fuzz

# For each target: the largest input under libFuzzer, and the number of inputs in a seeded run.
FUZZ_SIZES_parsers := 4096 4000
FUZZ_SIZES_numbers := 1024 8000
FUZZ_SIZES_patterns := 160 2000
FUZZ_SIZES_definitions := 3072 200
FUZZ_SIZES_records := 8192 1200
FUZZ_SIZES_streams := 4096 4000
FUZZ_SIZES_guide := 2048 1500
FUZZ_SIZES_masks := 2048 80

FUZZ := $(BUILD)/tests/fuzz
fuzz_programs = $(FUZZ)/fuzz-$(1) $(FUZZ)/replay-$(1)

$(foreach target,$(FUZZ_TARGETS),$(eval $(call fuzz_programs,$(target)): $(OBJECTS_tests/fuzz/$(target))))
$(call fuzz_programs,patterns): private PACKAGES += libpcre2-8
$(call fuzz_programs,definitions): $(call objects,$(CORE_SOURCES))
$(call fuzz_programs,definitions): private LDFLAGS += -rdynamic

$(FUZZ_TARGETS:%=$(FUZZ)/fuzz-%): $(OBJECTS_tests/fuzz/libfuzzer) $(LIBRARIES)
	$(LINK) -fsanitize=fuzzer

$(FUZZ_TARGETS:%=$(FUZZ)/replay-%): $(OBJECTS_tests/fuzz/replay) $(LIBRARIES)
	$(LINK)

.PHONY: fuzz fuzz-compile check-fuzz replay-compiled $(FUZZ_TARGETS:%=replay-%)
FUZZ_MAKE = $(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CPPFLAGS=-DARENA_SEPARATE_BLOCKS \
            CFLAGS='-O2 -g $(FUZZ_SANITIZE) -fsanitize=fuzzer-no-link'

fuzz: SECONDS = 600
fuzz: ## run libFuzzer on TARGET for SECONDS; SEEDS may be a pattern of files to start from
	$(if $(filter $(TARGET),$(FUZZ_TARGETS)),,$(error set TARGET to one of: $(FUZZ_TARGETS)))
	+$(FUZZ_MAKE) $(FUZZ_BUILD)/tests/fuzz/fuzz-$(TARGET)
	mkdir -p $(FUZZ_BUILD)/kept/$(TARGET) $(FUZZ_BUILD)/found
	FUZZ_SEEDS='$(SEEDS)' $(FUZZ_BUILD)/tests/fuzz/fuzz-$(TARGET) $(FUZZ_BUILD)/kept/$(TARGET) -max_total_time=$(SECONDS) \
	    -max_len=$(firstword $(FUZZ_SIZES_$(TARGET))) -timeout=120 -entropic_scale_per_exec_time=1 \
	    -entropic_feature_frequency_threshold=1 \
	    -print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/found/$(TARGET)-

fuzz-compile: ## compile and run the C of each definition that the fuzzer kept
	+$(FUZZ_MAKE) $(FUZZ_BUILD)/tests/fuzz/replay-definitions
	mkdir -p $(FUZZ_BUILD)/compiled
	find $(FUZZ_BUILD)/kept/definitions -type f | FUZZ_COMPILE_IN=$(FUZZ_BUILD)/compiled \
	    xargs $(FUZZ_BUILD)/tests/fuzz/replay-definitions -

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
