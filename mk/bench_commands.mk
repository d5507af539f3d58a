# The commands, timed from outside, and the core's size. See bench/README.md.
BENCH_COMMANDS = TENON='$(abspath $(TENON))' USAGE='$(abspath $(BENCH)/usage)' SHARED='$(SHARED)' CC='$(CC)' $(PYTHON) -B
M4_TOOLS ?= arm-none-eabi-
M4_OBJECTS := $(patsubst %.c,$(BENCH)/cortex-m4/%.o,$(CORE_SOURCES))

$(BENCH)/usage: bench/commands/usage.c
	@mkdir -p $(@D)
	$(COMPILE) $< -o $@

.PHONY: bench-commands bench-lines bench-real bench-gen bench-growth bench-size bench-chart
bench-commands: $(TENON) $(BENCH)/usage $(BENCH_DATA)/written ## the next four, one after another
	@$(MAKE) -s -j1 bench-lines bench-real bench-gen bench-growth

bench-lines: $(TENON) $(BENCH)/usage $(BENCH_DATA)/written ## validate against jsonschema-rs, msgspec and pydantic
	@$(BENCH_COMMANDS) bench/commands/lines.py $(BENCH_DATA)

bench-real: $(TENON) $(BENCH)/usage ## validate against jsonschema-rs on real schemas (STRIDE)
	@$(BENCH_COMMANDS) bench/commands/real.py $(STRIDE)

bench-gen: $(TENON) $(BENCH)/usage ## time gen, and the compiler on its output
	@$(BENCH_COMMANDS) bench/commands/generating.py

bench-growth: $(TENON) $(BENCH)/usage ## time and memory of the other commands at three sizes (ONLY)
	@$(BENCH_COMMANDS) bench/commands/growth.py $(ONLY)

$(BENCH)/cortex-m4/%.o: %.c
	@mkdir -p $(@D)
	@$(M4_TOOLS)gcc -std=c99 -mcpu=cortex-m4 -mthumb -Os -Iruntime/include -Iruntime/core -MMD -MP -c $< -o $@

bench-size: $(M4_OBJECTS) $(BENCH)/cortex-m4/$(BUILD)/joined/tenon.o ## the core's size at -Os for Cortex-M4
	@$(M4_TOOLS)size -A $^ | awk -f bench/size.awk

bench-chart: ## redraw docs/performance.svg from the tables in docs/performance.md
	@mkdir -p $(BENCH)
	$(PYTHON) -B bench/chart.py < docs/performance.md > $(BENCH)/performance.svg
	cp $(BENCH)/performance.svg docs/
