# The core as one .c and one .h, which the generator carries for `tenon runtime` and for compiling hooks.
JOINED := $(BUILD)/joined
JOINED_INPUTS := $(CORE_SOURCES) $(wildcard runtime/core/*/*.inc runtime/core/*/*.h runtime/include/*.h \
                 runtime/include/tenon/*.h runtime/include/tenon/gen/*.h packaging/join-runtime.*) LICENSE

$(JOINED)/tenon.c.inc: $(JOINED_INPUTS) runtime/core
	sh packaging/join-runtime.sh runtime $(JOINED)

$(JOINED)/tenon.h.inc $(JOINED)/tenon.h $(JOINED)/tenon.c: $(JOINED)/tenon.c.inc ;
$(BUILD)/generator/driver/joined_runtime.o: $(JOINED)/tenon.c.inc
