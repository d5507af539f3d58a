#include "guide/guide.h"
#include "support/test.h"

enum {
    ANY_SIZE = 1 << 20
};

static const struct tenon_type text = {.storage = TENON_STORE_STRING, .json_types = TENON_JSON_STRING};

#define LIST_OF(item)                                                 \
    {                                                                 \
        .storage = TENON_STORE_ARRAY, .json_types = TENON_JSON_ARRAY, \
        .array = &(const struct tenon_array_rules)                    \
        {                                                             \
            .items = (item), .max_count = SIZE_MAX                    \
        }                                                             \
    }

#define EITHER(a, b)                                                                                       \
    {                                                                                                      \
        .storage = TENON_STORE_UNION, .json_types = TENON_JSON_ANY, .choice = &(const struct tenon_choice) \
        {                                                                                                  \
            .branches = (const struct tenon_member[]){{.type = (a)}, {.type = (b)}}, .branch_count = 2     \
        }                                                                                                  \
    }

static const struct tenon_type texts = LIST_OF(&text), table = LIST_OF(&texts);
static const struct tenon_type tree, trees = LIST_OF(&tree), tree = EITHER(&text, &trees);
static const struct tenon_type thicket, thickets = LIST_OF(&thicket), thicket = EITHER(&table, &thickets);

static size_t bound_of(const struct tenon_type *root, uint32_t max_depth)
{
    return tenon_guide_memory_bound(&(struct tenon_definition){.root = root, .max_depth = max_depth},
                                    ANY_SIZE);
}

static void a_schema_that_ends_needs_only_its_own_depth(void **state)
{
    (void)state;
    assert_int_equal(bound_of(&table, 64), bound_of(&table, 4));
    assert_in_range(bound_of(&table, 64), bound_of(&texts, 64) + 1, 1500);
}

static void one_that_recurs_needs_every_level_and_only_alternatives_need_more(void **state)
{
    (void)state;
    assert_in_range(bound_of(&tree, 64), 8 * bound_of(&tree, 4), 16 * bound_of(&tree, 4));
    assert_true(bound_of(&thicket, 64) > 10 * bound_of(&tree, 64));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_schema_that_ends_needs_only_its_own_depth),
        cmocka_unit_test(one_that_recurs_needs_every_level_and_only_alternatives_need_more),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
