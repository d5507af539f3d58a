# Limits and faults. make test runs the quick cases, and check-limits the rest.
LIMITS := $(BUILD)/tests/limits

$(LIMITS)/parser/strained.c $(LIMITS)/parser/strained_hooks.c: $(LIMITS)/parser/generated ;
$(LIMITS)/parser/generated: tests/limits/strained.yaml $(TENON)
	$(TENON) gen $< -o $(@D) --route llama-cpp
	touch $@

$(LIMITS)/parser/%.o: $(LIMITS)/parser/%.c
	$(COMPILE) -c $< -o $@

$(LIMITS)/test_payloads.o: private INCLUDES += -I$(LIMITS)/parser
$(LIMITS)/test_payloads.o: | $(LIMITS)/parser/generated
$(LIMITS)/test_payloads: $(LIMITS)/parser/strained.o $(LIMITS)/parser/strained_hooks.o
$(LIMITS)/test_payloads $(LIMITS)/test_definitions: $(LIMITS)/strain.o

.PHONY: check-limits
check-limits: export SLOW_CASES := 1
check-limits: $(LIMITS)/test_payloads.run $(LIMITS)/test_definitions.run ## the largest inputs, each within 5 s and 1 GiB

$(BUILD)/tests/faults/saboteur.so: tests/faults/saboteur.c
	@mkdir -p $(@D)
	$(CC) $(STANDARD) -D_GNU_SOURCE $(WARNINGS) -shared -fPIC $< -ldl -o $@

$(BUILD)/tests/faults/test_gen_faults: | $(BUILD)/tests/faults/saboteur.so
