# The differential test runs parsers that are generated from tests/engine/lane_*.yaml.
LANE_PARSERS := $(patsubst tests/engine/%.yaml,$(BUILD)/tests/engine/parsers/%,$(wildcard tests/engine/lane_*.yaml))

$(BUILD)/tests/engine/parsers/%.c $(BUILD)/tests/engine/parsers/%_hooks.c: tests/engine/%.yaml $(TENON)
	$(TENON) gen $< -o $(@D) --route llama-cpp
	touch $(@D)/$*.c $(@D)/$*_hooks.c

$(BUILD)/tests/engine/parsers/%.o: $(BUILD)/tests/engine/parsers/%.c
	$(COMPILE) -c $< -o $@

$(BUILD)/tests/engine/test_lane.o: INCLUDES += -isystem $(BUILD)/tests/engine/parsers
$(BUILD)/tests/engine/test_lane.o: $(addsuffix .c,$(LANE_PARSERS))
$(BUILD)/tests/engine/test_lane: $(BUILD)/tests/engine/documents.o $(addsuffix .o,$(LANE_PARSERS)) \
    $(addsuffix _hooks.o,$(LANE_PARSERS))

$(patsubst %,$(BUILD)/tests/engine/test_%,defaults work): $(BUILD)/tests/contract/verdict.o
