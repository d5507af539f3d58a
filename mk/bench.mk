# tenon at plain -O2 beside its peers at their best flags. See bench/README.md.
SEED ?= 1
SECONDS ?= 3
WORKLOADS ?= *
SIDE ?=
BENCH_CFLAGS ?= -O2 -g
PEER_CXXFLAGS ?= -O3 -march=native -DNDEBUG
SIMDJSON_PREFIX ?= $(BUILD)/simdjson

BENCH := $(BUILD)/benchmark
BENCH_DATA := $(BENCH)/seed-$(SEED)
BENCH_SCRIPTS := bench/workloads.py bench/shapes.py
BENCH_SUITES := $(patsubst bench/%_suite.c,%,$(sort $(wildcard bench/*_suite.c)))
BENCH_SCHEMAS := invoice incident detections contacts plan tallies orders embedding patch wide
BENCH_PARSERS := $(addprefix $(BENCH)/parsers/,$(BENCH_SCHEMAS) $(addsuffix _small,$(BENCH_SCHEMAS)))
BENCH_SOURCES := $(wildcard bench/*.c) $(CORE_SOURCES)
BENCH_OBJECTS := $(patsubst %.c,$(BENCH)/%.o,$(BENCH_SOURCES)) \
                 $(addsuffix .o,$(BENCH_PARSERS) $(addsuffix _hooks,$(BENCH_PARSERS))) \
                 $(patsubst %.cpp,$(BENCH)/%.o,$(wildcard bench/peers/*.cpp))
BENCH_INCLUDES := -Ibench -I$(BENCH) -I$(BENCH)/parsers -Iruntime/core -Iruntime/client
BENCH_COMPILE = $(CC) $(STANDARD) $(WARNINGS) $(INCLUDES) $(BENCH_INCLUDES) $(BENCH_CFLAGS) -MMD -MP $(PACKAGE_CFLAGS)

.PHONY: bench
bench: $(BENCH)/run $(BENCH_DATA)/written ## compare speed with simdjson and jansson (SEED, SECONDS, WORKLOADS)
	@$< $(BENCH_DATA) $(SECONDS) '$(WORKLOADS)' $(SIDE)

$(BENCH)/seed-%/written: $(BENCH_SCRIPTS) bench/faults.py
	for script in $(BENCH_SCRIPTS); do $(PYTHON) -B $$script $(@D) $* || exit; done
	$(PYTHON) -B bench/faults.py $(@D)
	touch $@

# Schemas do not depend on the seed. gen leaves a file alone when it would not change, which spares the compiler.
$(BENCH)/parsers/generated: $(TENON) $(BENCH)/seed-1/written
	@mkdir -p $(@D)
	for name in $(BENCH_SCHEMAS); do \
	    schema=$(BENCH)/seed-1/$$(echo $$name | sed 's/incident/&-small/').schema.json; \
	    $(TENON) gen $$schema -o $(@D) --route openai-chat --name $$name && \
	    $(TENON) gen $$schema -o $(@D) --route openai-chat --name $${name}_small --small || exit; \
	done
	touch $@

$(foreach suffix,.c .h _hooks.c,$(addsuffix $(suffix),$(BENCH_PARSERS))): $(BENCH)/parsers/generated ;

$(BENCH)/bench/main.o: $(BENCH)/suites.inc
$(BENCH)/suites.inc: bench/.
	@mkdir -p $(@D)
	echo $(foreach name,$(BENCH_SUITES),'SUITE($(name))') > $@

$(filter $(BENCH)/bench/%,$(BENCH_OBJECTS)): | $(BENCH)/parsers/generated

$(BENCH)/parsers/%.o: $(BENCH)/parsers/%.c
	$(BENCH_COMPILE) -c $< -o $@

$(BENCH)/%.o: %.c
	@mkdir -p $(@D)
	$(BENCH_COMPILE) -c $< -o $@

$(BENCH)/%.o: %.cpp $(SIMDJSON_PREFIX)/include/simdjson.h
	@mkdir -p $(@D)
	$(CXX) -std=c++20 -Wall -Wextra $(INCLUDES) $(BENCH_INCLUDES) -isystem $(SIMDJSON_PREFIX)/include \
	    -DSIMDJSON_THREADS_ENABLED=1 $(PEER_CXXFLAGS) -MMD -MP $(PACKAGE_CFLAGS) -c $< -o $@

$(BUILD)/simdjson/include/simdjson.h:
	@command -v micromamba >/dev/null || \
	    { echo 'make bench needs simdjson 4: set SIMDJSON_PREFIX, or install micromamba to fetch it' >&2; exit 1; }
	micromamba create -q -y -p $(abspath $(BUILD)/simdjson) -c conda-forge 'simdjson=4'

$(BENCH)/run: $(BENCH_OBJECTS)
	$(CXX) $(BENCH_CFLAGS) $^ $(PACKAGE_LIBS) -L$(SIMDJSON_PREFIX)/lib -Wl,-rpath,$(abspath $(SIMDJSON_PREFIX))/lib -lsimdjson -o $@
