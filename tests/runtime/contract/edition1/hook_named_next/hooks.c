#include "order.h"

void order_check(const struct order *order, struct tenon_check *check)
{
    (void)order;
    (void)check;
}

void order_next(const int64_t *count, struct tenon_check *check)
{
    if (*count % 2)
        TENON_REJECT(check, *count, "odd_count", "expected pairs");
}
