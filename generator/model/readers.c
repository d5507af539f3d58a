#include "model/readers.h"

#include "tenon/gen/readers.h"
#include "tenon/gen/shape.h"

#define WALKER(function) function, #function
#define ON_TEXT (TENON_HAS_LENGTHS | TENON_HAS(PATTERN) | TENON_HAS(FORMAT))
#define ON_NUMBERS (TENON_HAS_BOUNDS | TENON_HAS_PREDICATES | TENON_HAS(EACH))
#define ON_KEYS (TENON_HAS_PROPERTY_COUNTS | TENON_HAS(PROPERTY_NAMES) | TENON_HAS(PATTERN_PROPERTIES))
#define ON_ITEMS (TENON_HAS_ITEM_COUNTS | TENON_HAS(UNIQUE_ITEMS))

struct walker walker_of(const struct tenon_type *descriptor)
{
    static const struct {
        struct walker walker;
        tenon_constraint_set handled;
    } by_storage[] = {
        [TENON_STORE_NOTHING] = {{WALKER(tenon_walk_any)}, 0},
        [TENON_STORE_BOOL] = {{WALKER(tenon_walk_literal)}, 0},
        [TENON_STORE_SIGNED] = {{WALKER(tenon_walk_integer)}, ON_NUMBERS},
        [TENON_STORE_UNSIGNED] = {{WALKER(tenon_walk_integer)}, ON_NUMBERS},
        [TENON_STORE_DOUBLE] = {{WALKER(tenon_walk_number)}, ON_NUMBERS},
        [TENON_STORE_STRING] = {{WALKER(tenon_walk_string)}, ON_TEXT},
        [TENON_STORE_ENUM] = {{WALKER(tenon_walk_string)}, ON_TEXT | TENON_HAS_VALUES},
        [TENON_STORE_RAW] = {{WALKER(tenon_walk_any)}, 0},
        [TENON_STORE_OBJECT] = {{WALKER(tenon_walk_object)}, ON_KEYS},
        [TENON_STORE_ARRAY] = {{WALKER(tenon_walk_array)}, ON_ITEMS},
        [TENON_STORE_TUPLE] = {{WALKER(tenon_walk_array)}, ON_ITEMS},
        [TENON_STORE_NULLABLE] = {{WALKER(tenon_walk_nullable)}, 0},
        [TENON_STORE_UNION] = {{WALKER(tenon_walk_union)}, 0},
    };

    if (descriptor->constraints & ~by_storage[descriptor->storage].handled)
        return (struct walker){WALKER(tenon_walk_any)};
    if (descriptor->storage == TENON_STORE_NOTHING && !(descriptor->json_types & ~(uint32_t)TENON_JSON_NULL))
        return (struct walker){WALKER(tenon_walk_literal)};
    return by_storage[descriptor->storage].walker;
}

/* Whether its value is read once, and under every route where it stands. */
static bool is_read_in_one_pass(const struct tenon_type *descriptor)
{
    return descriptor->walk != tenon_walk_any && descriptor->walk != tenon_walk_union &&
           !(descriptor->object && (descriptor->object->entry_reader || tenon_needs_filler(descriptor))) &&
           !(descriptor->array && descriptor->array->unique);
}

static bool has_default_with_text(const member_list *members)
{
    for (size_t i = 0; i < members->count; i++)
        if (members->items[i].fallback &&
            members->items[i].type->json_types & (TENON_JSON_STRING | TENON_JSON_ARRAY | TENON_JSON_OBJECT))
            return true;
    return false;
}

void pick_readers(const struct entry *entry, struct tenon_definition *parser)
{
    const type_list *types = &entry->reached;
    const struct tenon_type *bare_root = tenon_bare_root(parser->root);
    bool takes_one_pass =
             parser->edition != TENON_EDITION_1 && !(bare_root && bare_root->object->alias_count),
         has_defaults_with_text = false;

    for (size_t i = 0; i < types->count; i++) {
        takes_one_pass &= is_read_in_one_pass(descriptor_of(entry->model, types->items[i]));
        has_defaults_with_text |= has_default_with_text(&types->items[i]->object.members) ||
                                  has_default_with_text(&types->items[i]->array.prefix);
    }
    parser->reshaper = !takes_one_pass ? &tenon_full_reshaper : bare_root ? NULL : &tenon_unwrapping_reshaper;
    parser->second_attempt = takes_one_pass ? NULL : &tenon_second_attempt;
    parser->vet_defaults = has_defaults_with_text ? tenon_vet_defaults : NULL;
    parser->rule_runner = entry->rules ? &tenon_rule_runner : NULL;
}
