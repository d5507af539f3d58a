/* One spelling for equal numbers. */
#include <math.h>

#include "route/lowering.h"
#include "tenon/gen/number.h"

/* As its double is written, if that is exact. */
static size_t write_other_number(struct tenon_string number, char *text)
{
    double nearest = tenon_number_to_double(number.data, number.size);
    size_t size = isfinite(nearest) ? tenon_double_to_text(nearest, text) : 0;

    return size && tenon_number_compare(text, size, number.data, number.size) == 0
               ? size
               : tenon_number_normalize(number.data, number.size, text);
}

static const char *plain_number(struct arena *arena, struct tenon_string number)
{
    char *text = NEW_ARRAY(arena, char, TENON_NUMBER_NORMAL_MAX(number.size) + TENON_NUMBER_TEXT_MAX);
    uint64_t magnitude;
    bool negative;
    size_t size = tenon_number_to_integer(number.data, number.size, &magnitude, &negative)
                      ? tenon_integer_to_text(magnitude, negative, text)
                      : write_other_number(number, text);

    text[size] = '\0';
    return text;
}

/* 1e3 in YAML and 1000.0 in JSON must give the same digest. */
const struct node *plain_value(struct arena *arena, const struct node *value)
{
    if (value->kind == NODE_NUMBER)
        return node_number(arena, plain_number(arena, value->text));
    if (value->children.count == 0)
        return value;

    struct node *copy = value->kind == NODE_ARRAY ? node_array(arena) : node_object(arena);

    for (size_t i = 0; i < value->children.count; i++) {
        struct node_child child = value->children.items[i];

        child.value = plain_value(arena, child.value);
        LIST_PUSH(arena, copy->children, child);
    }
    return copy;
}
