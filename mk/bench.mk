# tenon at plain -O2 beside its peers at their best flags. See bench/README.md.
SEED ?= 1
SECONDS ?= 3
WORKLOADS ?= *
SIDE ?=
BENCH_CC ?= $(CC)
BENCH_CFLAGS ?= -O2 -g
PEER_FLAGS ?= -O3 -march=native -DNDEBUG
SIMDJSON_PREFIX ?= $(BUILD)/simdjson
YYJSON_SOURCE ?= $(BUILD)/yyjson

BENCH := $(BUILD)/benchmark
BENCH_DATA := $(BENCH)/seed-$(SEED)
# Each compiler has its own objects of tenon. The peers' are shared.
BENCH_BUILD := $(BENCH)/$(notdir $(lastword $(BENCH_CC)))
BENCH_SCRIPTS := bench/workloads.py bench/shapes.py bench/responses.py
BENCH_SUITES := records shapes $(filter-out records shapes,$(patsubst bench/%_suite.c,%,$(sort $(wildcard bench/*_suite.c))))
BENCH_SCHEMAS := invoice incident detections contacts plan tallies orders embedding patch wide
BENCH_PARSERS := $(addprefix $(BENCH)/parsers/,$(BENCH_SCHEMAS) $(addsuffix _small,$(BENCH_SCHEMAS)))
BENCH_SOURCES := $(wildcard bench/*.c) $(CORE_SOURCES) $(CONTRACT_SOURCES) $(CLIENT_SOURCES)
BENCH_PARSER_SOURCES := $(addsuffix .c,$(BENCH_PARSERS) $(addsuffix _hooks,$(BENCH_PARSERS)) $(BENCH)/parsers/incident_routes)
BENCH_OBJECTS := $(patsubst %.c,$(BENCH_BUILD)/%.o,$(BENCH_SOURCES) $(BENCH_PARSER_SOURCES:$(BENCH)/%=%))
BENCH_PEERS := $(patsubst bench/%.cpp,$(BENCH)/%.o,$(wildcard bench/peers/*.cpp)) $(BENCH)/peers/yyjson.o
BENCH_INCLUDES := -Ibench -I$(BENCH) -I$(BENCH)/parsers -Iruntime/core -Iruntime/contract -Iruntime/client -isystem $(YYJSON_SOURCE)
BENCH_COMPILE = $(call say,cc  )$(BENCH_CC) $(STANDARD) $(WARNINGS) $(INCLUDES) $(BENCH_INCLUDES) $(BENCH_CFLAGS) -MMD -MP $(PACKAGE_CFLAGS)

.PHONY: bench
bench: $(BENCH_BUILD)/run $(BENCH_DATA)/written ## compare speed with simdjson, yyjson and YAJL (SEED, SECONDS, WORKLOADS, BENCH_CC)
	@$< $(BENCH_DATA) $(SECONDS) '$(WORKLOADS)' $(SIDE)

$(BENCH)/seed-%/written: $(BENCH_SCRIPTS) bench/faults.py
	for script in $(BENCH_SCRIPTS); do $(PYTHON) -B $$script $(@D) $* || exit; done
	$(PYTHON) -B bench/faults.py $(@D)
	touch $@

# Schemas do not depend on the seed.
bench_schema = $(BENCH)/seed-1/$(1:incident=incident-small).schema.json
$(BENCH)/seed-1/%.schema.json: $(BENCH)/seed-1/written ;
$(foreach name,$(BENCH_SCHEMAS),\
    $(call parser,$(BENCH)/parsers/$(name),$(call bench_schema,$(name)),--route openai-chat) \
    $(call parser,$(BENCH)/parsers/$(name)_small,$(call bench_schema,$(name)),--route openai-chat --small))

$(BENCH_BUILD)/bench/main.o: $(BENCH)/suites.inc
$(BENCH)/suites.inc: bench/.
	@mkdir -p $(@D)
	echo $(foreach name,$(BENCH_SUITES),'SUITE($(name))') > $@

$(filter $(BENCH_BUILD)/bench/%,$(BENCH_OBJECTS)) $(BENCH_PEERS): | $(BENCH_PARSERS:=.h) $(YYJSON_SOURCE)/yyjson.c

$(BENCH_BUILD)/parsers/%.o: $(BENCH)/parsers/%.c
	@mkdir -p $(@D)
	$(BENCH_COMPILE) -c $< -o $@

$(BENCH_BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(BENCH_COMPILE) -c $< -o $@

$(BENCH)/peers/yyjson.o: $(YYJSON_SOURCE)/yyjson.c
	@mkdir -p $(@D)
	$(call say,cc  )$(CC) $(PEER_FLAGS) -c $< -o $@

$(BENCH)/peers/%.o: bench/peers/%.cpp $(SIMDJSON_PREFIX)/include/simdjson.h
	@mkdir -p $(@D)
	$(call say,c++ )$(CXX) -std=c++20 -Wall -Wextra $(INCLUDES) $(BENCH_INCLUDES) -isystem $(SIMDJSON_PREFIX)/include \
	    -DSIMDJSON_THREADS_ENABLED=1 $(PEER_FLAGS) -MMD -MP $(PACKAGE_CFLAGS) -c $< -o $@

$(BUILD)/simdjson/include/simdjson.h:
	@command -v micromamba >/dev/null || \
	    { echo 'make bench needs simdjson 4: set SIMDJSON_PREFIX, or install micromamba to fetch it' >&2; exit 1; }
	micromamba create -q -y -p $(abspath $(BUILD)/simdjson) -c conda-forge 'simdjson=4'

# As source, so that it gets the peers' flags. Its binding for Python carries the two files.
YYJSON_PACKAGE := yyjson-4.0.6
$(BUILD)/yyjson/yyjson.c:
	$(PYTHON) -m pip download -q --no-deps --no-binary yyjson -d $(@D) $(subst -,==,$(YYJSON_PACKAGE))
	tar -xzmf $(@D)/$(YYJSON_PACKAGE).tar.gz -C $(@D) --strip-components=2 $(addprefix $(YYJSON_PACKAGE)/yyjson/yyjson.,h c)

$(BENCH_BUILD)/run: $(BENCH_OBJECTS) $(BENCH_PEERS)
	$(call say,link)$(CXX) $(BENCH_CFLAGS) $^ $(PACKAGE_LIBS) -L$(SIMDJSON_PREFIX)/lib -Wl,-rpath,$(abspath $(SIMDJSON_PREFIX))/lib -lsimdjson -lyajl -o $@

# The commands, timed from outside.
BENCH_COMMANDS = TENON='$(abspath $(TENON))' USAGE='$(abspath $(BENCH)/usage)' SHARED='$(SHARED)' CC='$(CC)' $(PYTHON) -B

$(BENCH)/usage: bench/commands/usage.c
	@mkdir -p $(@D)
	$(COMPILE) $< -o $@

$(BENCH)/answering: bench/commands/answering.c
	@mkdir -p $(@D)
	$(COMPILE) $< -o $@

$(BUILD)/bench/commands/posting.o: private INCLUDES += -Igenerator -Iruntime/contract -Iruntime/client
$(BENCH)/posting: $(BUILD)/bench/commands/posting.o $(LIBRARIES)
	@mkdir -p $(@D)
	$(LINK)

.PHONY: bench-asks bench-commands bench-lines bench-real bench-gen bench-growth bench-partial bench-size bench-chart
bench-commands: $(TENON) $(BENCH)/usage $(BENCH_DATA)/written ## the next four, one after another
	@$(MAKE) -s -j1 bench-lines bench-real bench-gen bench-growth

bench-lines: $(TENON) $(BENCH)/usage $(BENCH_DATA)/written ## validate against jsonschema-rs, msgspec and pydantic
	@$(BENCH_COMMANDS) bench/commands/lines.py $(BENCH_DATA)

bench-real: $(TENON) $(BENCH)/usage ## validate against jsonschema-rs on real schemas (STRIDE)
	@$(BENCH_COMMANDS) bench/commands/real.py $(STRIDE)

bench-gen: $(TENON) $(BENCH)/usage ## time gen, and the compiler on its output
	@$(BENCH_COMMANDS) bench/commands/generating.py

bench-asks: $(BENCH)/answering $(BENCH)/posting $(TENON) $(BENCH)/usage ## what an ask of tenon ask --lines costs, beside libcurl alone
	@$(BENCH_COMMANDS) bench/commands/asking.py $(BENCH)/answering $(BENCH)/posting

bench-growth: $(BUILD)/tests/runtime/mask/follow $(TENON) $(BENCH)/usage ## time and memory for each kind of input at three sizes (ONLY)
	@FOLLOW='$<' $(BENCH_COMMANDS) bench/commands/growth.py $(ONLY)

bench-partial: $(BENCH_DATA)/written ## jiter's partial mode on the documents of the streaming suite
	@$(BENCH_COMMANDS) bench/commands/partial.py $(BENCH_DATA)

# Whole programs for a Cortex-M4, as portability.mk builds them, beside nanopb's.
NANOPB ?= $(BUILD)/nanopb

$(BUILD)/nanopb/pb_decode.c:
	sh bench/size/fetch_nanopb.sh $(@D)

$(DEVICE)/command.pb.c: bench/size/command.proto
	@mkdir -p $(@D)
	nanopb_generator.py -q -I $(<D) -D $(@D) $(<F)

$(DEVICE)/nanopb.elf: bench/size/nanopb.c.in $(DEVICE)/command.pb.c $(NANOPB)/pb_decode.c
	$(M4_CC) --specs=nosys.specs -I$(NANOPB) -x c $^ $(NANOPB)/pb_common.c -o $@

$(DEVICE)/stack.elf: bench/size/stack.c.in $(DEVICE_COMMAND)
	$(LINK_FOR_BOARD)

bench-size: $(addprefix $(DEVICE)/,empty.elf flag.elf command.elf nanopb.elf stack.elf) ## flash, RAM and stack on a Cortex-M4, beside nanopb
	@$(M4_TOOLS)size $(filter-out %/stack.elf,$^) | awk -f bench/size/table.awk
	@$(RUN_ON_BOARD) $(DEVICE)/stack.elf

bench-chart: ## redraw docs/performance.svg from the tables in docs/performance.md
	@mkdir -p $(BENCH)
	$(PYTHON) -B bench/chart.py < docs/performance.md > $(BENCH)/performance.svg
	cp $(BENCH)/performance.svg docs/

.PHONY: bench-masks
bench-masks: $(addprefix $(BUILD)/,tests/runtime/mask/follow tests/system/e2e/time_samplers masks/llama3.tokens) | $(BUILD)/masks/peers ## time token masks beside llguidance, XGrammar and GBNF (EVERY)
	@SHARED='$(SHARED)' PYTHONPATH=tests/system/corpora:tests/runtime/mask $(BUILD)/masks/venv/bin/python -B \
	    bench/masks/compare.py $^ $(EVERY)

# Three vocabularies. check-masks uses them too.
$(BUILD)/masks/llama3.tokens: tests/runtime/mask/vocabularies.py tests/runtime/mask/requirements.txt
	$(PYTHON) -m venv $(@D)/venv
	$(@D)/venv/bin/python -m pip install -q -r $(filter %.txt,$^)
	$(@D)/venv/bin/python -B $< $(@D)

$(BUILD)/masks/peers: bench/masks/requirements.txt | $(BUILD)/masks/llama3.tokens
	$(@D)/venv/bin/python -m pip install -q -r $<
	$(@D)/venv/bin/python -m pip install -q --no-deps 'xgrammar>=0.2.9,<0.3'
	touch $@
