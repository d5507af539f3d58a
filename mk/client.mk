# The client reads JSON with the core's primitives, and writes its log as the contract library writes records.
$(BUILD)/runtime/client/%.o: INCLUDES += -Iruntime/core -Iruntime/contract

CLIENT_TESTS := $(BUILD)/tests/client
CLIENT_PARSERS := $(CLIENT_TESTS)/parsers
client_parser = $(addprefix $(CLIENT_PARSERS)/$(1),.o _routes.o _hooks.o)

# gen leaves alone what would not change, hence the stamp.
$(CLIENT_PARSERS)/generated: tests/client/ticket.yaml tests/client/finding.yaml $(TENON)
	for definition in $(filter %.yaml,$^); do $(TENON) gen $$definition -o $(@D) || exit; done
	touch $@
$(foreach name,ticket finding,$(addprefix $(CLIENT_PARSERS)/$(name),.c _routes.c _hooks.c)): $(CLIENT_PARSERS)/generated ;

$(CLIENT_PARSERS)/%.o: $(CLIENT_PARSERS)/%.c
	$(COMPILE) -c $< -o $@

CLIENT_ASKERS := $(addprefix $(CLIENT_TESTS)/test_,requests http repair log memory)
$(CLIENT_TESTS)/%.o: private INCLUDES += -Iruntime/contract -I$(CLIENT_PARSERS)
$(addsuffix .o,$(CLIENT_ASKERS)): | $(CLIENT_PARSERS)/generated
$(CLIENT_ASKERS): $(call client_parser,ticket)
$(CLIENT_TESTS)/test_repair: $(call client_parser,finding)
$(addprefix $(CLIENT_TESTS)/test_,http repair commands): $(CLIENT_TESTS)/server.o
$(filter $(CLIENT_TESTS)/%,$(patsubst %.c,$(BUILD)/%,$(wildcard tests/client/test_*.c))): $(CLIENT_TESTS)/samples.o
$(CLIENT_TESTS)/test_memory: private PACKAGE_LIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

$(CLIENT_TESTS)/split: %: %.o $(CLIENT_TESTS)/samples.o $(LIBRARIES)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PACKAGE_LIBS) $(shell $(PKG_CONFIG) --libs cmocka) -o $@

.PHONY: check-client
check-client: $(TENON) $(CLIENT_TESTS)/split ## decode the recorded responses, and check requests against the providers' types
	$(PYTHON) tests/client/check_recordings.py $(TENON) $(CLIENT_TESTS)/split $(SHARED)/corpora/envelopes
	$(PYTHON) tests/client/check_requests.py $(TENON) tests/client/ticket.yaml
	$(PYTHON) tests/client/check_tls.py $(TENON) tests/client/ticket.yaml

BENCH_SCRIPTS += bench/responses.py
$(BENCH_DATA)/written: bench/responses.py
$(BENCH)/parsers/incident_routes.c: $(BENCH)/parsers/generated ;
$(BENCH)/run: $(patsubst %.c,$(BENCH)/%.o,$(CLIENT_SOURCES)) $(BENCH)/parsers/incident_routes.o
