# Every tests/AREA/test_NAME.c is a cmocka program, run from the top of the checkout.
TEST_SOURCES := $(wildcard tests/*/test_*.c)
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
TEST_SUPPORT := $(BUILD)/libtest-support.a

$(BUILD)/tests/%.o: INCLUDES += -Igenerator -Iruntime/core -Iruntime/client -Itests -I$(BUILD)/tests
$(BUILD)/tests/%.o: PACKAGES += cmocka
$(TEST_SUPPORT): $(call objects,$(wildcard tests/support/*.c))

# A test that needs more objects lists them as further prerequisites of its program.
$(TEST_PROGRAMS): %: %.o $(TEST_SUPPORT) $(LIBRARIES)
	$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(PACKAGE_LIBS) \
	    $(shell $(PKG_CONFIG) --libs cmocka) -o $@

.PHONY: test
test: $(addsuffix .run,$(TEST_PROGRAMS)) ## build and run the tests

$(BUILD)/tests/%.run: $(BUILD)/tests/% $(TENON)
	TENON='$(abspath $(TENON))' TENON_BUILD='$(abspath $(BUILD))' CC='$(CC)' $<
