# The exported schema, and the file with the check that it cannot express.
tenon: 1
schema: invoice.json
hooks: invoice_hooks.c
