.PHONY: check-routes
check-routes: $(TENON) ## every dialect against its provider's subset, and answers in its shape
	PYTHONPATH=tests/corpora $(CORPORA_CHECK) tests/routes/check_routes.py
