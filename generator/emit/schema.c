#include "emit/schema.h"

#include "route/dialect.h"

/* No route is the row of capabilities that can do everything. */
const struct node *canonical_schema(const struct entry *entry)
{
    return lower_canonically(entry);
}
