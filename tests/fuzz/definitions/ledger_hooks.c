#include "ledger.h"

void ledger_check(const struct ledger *value, struct tenon_check *check)
{
    if (value->moves.count == 3)
        TENON_REJECT(check, value->moves.items[2], "third_move", "expected another number of moves");
}

void ledger_is_ordered(const struct ledger_span *value, struct tenon_check *check)
{
    if (value->item_1 < value->item_0)
        TENON_REJECT(check, value->item_1, "reversed", "expected an end after the start");
}
