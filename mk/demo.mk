DEMO := $(BUILD)/demo

$(DEMO)/invoice.c: examples/invoice/invoice.yaml examples/invoice/invoice.json $(TENON)
	$(TENON) gen $< -o $(DEMO)
	@touch $@

$(DEMO)/invoice: $(addprefix examples/invoice/,main.c invoice_hooks.c) $(DEMO)/invoice.c $(BUILD)/libtenon.a
	$(CC) -std=c99 $(WARNINGS) $(CFLAGS) -Iruntime/include -I$(DEMO) $(LDFLAGS) $^ -o $@

.PHONY: demo test-demo
demo: $(DEMO)/invoice ## generate a parser for an invoice, and show it a good answer and three bad ones
	@sh examples/invoice/demo.sh $<

test: test-demo
test-demo: $(DEMO)/invoice
	sh examples/invoice/demo.sh $< | diff -u examples/invoice/demo.txt -
