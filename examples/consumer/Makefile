include $(shell pkg-config --variable=makefile tenon)
$(eval $(call tenon_generate,ticket,schemas/ticket.yaml,build))

build/triage: main.c $(ticket_SOURCES) $(ticket_HEADER)
	$(CC) $(CFLAGS) $(TENON_CFLAGS) -Ibuild $(filter %.c,$^) $(LDFLAGS) $(TENON_LIBS) -o $@

.PHONY: clean
clean:
	rm -rf build
