# The public corpora are read in place, from $(SHARED).
CORPORA_CHECK = SHARED='$(abspath $(SHARED))' TENON='$(abspath $(TENON))' $(PYTHON)

.PHONY: check-verdicts check-exactness check-compiled check-corpus check-large
check-verdicts: $(TENON) ## validate against the labels of the public corpora
	$(CORPORA_CHECK) tests/corpora/check_verdicts.py

check-exactness: $(TENON) ## the parser against an independent validator
	$(CORPORA_CHECK) tests/corpora/check_exactness.py

check-compiled: $(TENON) ## compiled parsers against validate
	$(CORPORA_CHECK) tests/corpora/check_compiled.py exports real-schemas suite random

check-corpus: $(TENON) ## the labels of tenon corpus, and what it and tenon diff catch
	$(CORPORA_CHECK) tests/corpora/check_corpus.py

check-large: $(TENON) ## each command on schemas of up to 1.5 MB, and the members that their corpora reach
	$(CORPORA_CHECK) tests/corpora/check_large.py
