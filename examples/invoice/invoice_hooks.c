/* What a schema cannot say. tenon wrote this file's stub once, and never touches it again. */
#include "invoice.h"

void invoice_check(const struct invoice *invoice, struct tenon_check *check)
{
    int64_t sum = 0;

    /* The schema's bounds hold by now, so this cannot overflow. */
    for (size_t i = 0; i < invoice->lines.count; i++)
        sum += invoice->lines.items[i].quantity * invoice->lines.items[i].unit_cents;
    if (sum != invoice->total_cents)
        TENON_REJECT(check, invoice->total_cents, "wrong_total", "expected the sum of the lines");
}
