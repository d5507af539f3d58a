.PHONY: check-routes
check-routes: $(TENON) ## every dialect against its provider's subset, and answers in its shape
	PYTHONPATH=tests/corpora $(CORPORA_CHECK) tests/routes/check_routes.py

.PHONY: check-decoders
check-decoders: $(TENON) ## XGrammar and llguidance load each real schema's grammar and vLLM dialect
	PYTHONPATH=tests/corpora $(CORPORA_CHECK) tests/routes/check_decoders.py
