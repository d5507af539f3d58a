/* What a schema cannot say. tenon wrote this file's stub once, and never touches it again. */
#include "invoice.h"

void invoice_check(const struct invoice *value, struct tenon_check *check)
{
    int64_t sum = 0;

    /* The schema's bounds hold by now, so this cannot overflow. */
    for (size_t i = 0; i < value->lines.count; i++)
        sum += value->lines.items[i].quantity * value->lines.items[i].unit_cents;
    if (sum != value->total_cents)
        TENON_REJECT(check, value->total_cents, "wrong_total", "expected the sum of the lines");
}
