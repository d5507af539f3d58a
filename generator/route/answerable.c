/*
 * Follows what every answer must hold, looking for proof that nothing which the dialect offers is accepted.
 * Whatever cannot be proved counts as answerable.
 */
#include "pattern/claims.h"
#include "route/chances.h"

enum {
    MAX_DEPTH = 128
};

/* The least that a value takes, or why there is no value. */
struct need {
    uint64_t bytes, levels;
    const char *obstacle, *keyword, *path;
    struct span at;
};

struct search {
    struct lowering *lowering;
    struct need **needs; /* by the type's index; nothing while the type is being followed */
    size_t depth;
};

static struct need need_of(struct search *search, const struct type *type, struct use use);

static struct need obstacle(const struct draft *draft, const char *keyword, struct span at, const char *why)
{
    return (struct need){.obstacle = why, .keyword = keyword, .path = draft->use.path, .at = at};
}

/* No payload reaches 2^32 bytes, so stopping there keeps sums and products from overflowing. */
static uint64_t capped(uint64_t count)
{
    return count < UINT32_MAX ? count : UINT32_MAX;
}

static void add_parts(struct need *whole, struct need part, uint64_t count, uint64_t bytes_beside)
{
    if (whole->obstacle || count == 0)
        return;
    if (part.obstacle) {
        *whole = part;
        return;
    }
    whole->bytes = capped(whole->bytes + capped(part.bytes + bytes_beside) * capped(count));
    if (part.levels >= whole->levels)
        whole->levels = part.levels + 1;
}

static bool patterns_conflict(struct arena *arena, const struct string_facet *facet)
{
    claim_list claims = {0};
    struct tenon_pattern automaton;

    for (size_t i = 0; i < facet->patterns.count; i++)
        LIST_PUSH(arena, claims, (struct claim){facet->patterns.items[i]->expression, false});
    if (is_limited(facet->length))
        LIST_PUSH(arena, claims, claim_of_length(arena, facet->length.min, facet->length.max));
    return compile_claims(arena, &claims, &automaton) && automaton.start == TENON_PATTERN_FAILED;
}

static bool length_defeats_format(const struct string_facet *facet)
{
    static const struct {
        const struct tenon_format *format;
        uint64_t shortest, longest;
    } lengths[] = {{&tenon_format_date, 10, 10},
                   {&tenon_format_time, 9, UNBOUNDED},
                   {&tenon_format_date_time, 20, UNBOUNDED},
                   {&tenon_format_uuid, 36, 36},
                   {&tenon_format_ipv4, 7, 15}};

    for (size_t i = 0; i < facet->formats.count; i++)
        for (size_t j = 0; j < COUNT_OF(lengths); j++)
            if (facet->formats.items[i] == lengths[j].format &&
                (facet->length.max < lengths[j].shortest || facet->length.min > lengths[j].longest))
                return true;
    return false;
}

static struct need need_of_string(const struct draft *draft)
{
    const struct string_facet *facet = &draft->type->string;
    uint64_t most_bytes = draft->lowering->entry->definition->max_text_bytes;

    if (most_bytes && facet->length.min > most_bytes)
        return obstacle(draft, "minLength", facet->length.min_at,
                        "minLength is above max_text_bytes; change one");
    if (length_defeats_format(facet))
        return obstacle(draft, "format", draft->type->origin->at,
                        "no string of the format has that length; mend one");
    if (facet->patterns.count && patterns_conflict(draft->arena, facet))
        return obstacle(draft, "pattern", facet->patterns.items[0]->at,
                        "no string has the length and matches every pattern; mend them");
    return (struct need){.bytes = capped(facet->length.min) + 2};
}

static bool is_refused_name(const struct draft *draft, struct tenon_string key)
{
    const struct type *names = draft->type->object.names;
    struct tenon_parser parser;
    void *value;

    return names && parse_as(draft->arena, draft->lowering->entry, names,
                             node_compact(draft->arena, node_string(draft->arena, key)), &parser,
                             &value) == TENON_REJECTED;
}

static struct need need_of_object(struct search *search, const struct draft *draft)
{
    const struct object_facet *facet = &draft->type->object;
    struct need need = {.bytes = 1, .levels = 1};
    size_t counts[ALWAYS + 1] = {0};

    for (size_t i = 0; i < facet->members.count; i++) {
        const struct member *member = &facet->members.items[i];
        enum chance presence = chance_of_member(draft, draft->type, i);

        counts[presence]++;
        if (presence == ALWAYS && is_refused_name(draft, member->key))
            return obstacle(draft, "propertyNames", member->at,
                            "the model must give a key that propertyNames refuses; mend one");
        if (member->required)
            add_parts(&need, need_of(search, member->type, step_into(draft, member->key)), 1,
                      member->key.size + sizeof "\"\":," - 1);
    }
    if (need.obstacle)
        return need;
    if (counts[ALWAYS] + counts[MAYBE] < facet->count.min && !offers_other_keys(draft, draft->type))
        return obstacle(draft, "minProperties", facet->count.min_at,
                        "the model can give fewer keys than minProperties asks for; declare more");
    if (counts[ALWAYS] > facet->count.max)
        return obstacle(
            draft, "maxProperties", facet->count.max_at,
            "the model must give more keys than maxProperties allows, since the route cannot leave out "
            "a member that can be null; make some members not nullable");
    return need;
}

static uint64_t count_of_values(const struct type *type)
{
    return type->values ? type->values->children.count : type->kind == TYPE_BOOLEAN ? 2 : UNBOUNDED;
}

static struct need need_of_array(struct search *search, const struct draft *draft)
{
    const struct array_facet *facet = &draft->type->array;
    struct need need = {.bytes = 1, .levels = 1};

    for (size_t i = 0; i < facet->prefix.count && i < facet->count.min; i++)
        add_parts(&need,
                  need_of(search, facet->prefix.items[i].type,
                          step_into(draft, string_of(arena_printf(draft->arena, "%zu", i)))),
                  1, 1);
    if (facet->count.min <= facet->prefix.count || !facet->items)
        return need;

    uint64_t rest = facet->count.min - facet->prefix.count;

    if (facet->unique && rest > count_of_values(facet->items))
        return obstacle(draft, "uniqueItems", facet->count.min_at,
                        "minItems asks for more unique items than there are values; lower it");
    add_parts(&need, need_of(search, facet->items, step_into(draft, string_of("*"))), rest, 1);
    return need;
}

static struct need under_assertions(const struct draft *draft, const struct type *subject, struct need need)
{
    const struct assertion *hopeless = need.obstacle ? NULL : hopeless_assertion(draft, subject, draft->type);

    return hopeless
               ? obstacle(
                     draft, keyword_as_written(hopeless), hopeless->at,
                     "nothing that the model can give meets this condition; declare what it asks for, and "
                     "let no member that it needs to be absent be null")
               : need;
}

static struct need need_of_union(struct search *search, const struct draft *draft)
{
    const member_list *branches = &draft->type->choice.branches;
    bool omits = omits_typeless(draft, draft->type);
    struct need least =
        obstacle(draft, draft->type->choice.keyword, draft->type->origin->at, "no branch has a value");

    for (size_t i = 0; i < branches->count; i++) {
        const struct type *branch = branches->items[i].type;

        if (omits && branch->is_typeless)
            continue;

        struct need need = under_assertions(draft, branch, need_of(search, branch, same_value(draft)));

        if (least.obstacle) {
            least = need;
        } else if (!need.obstacle) {
            least.bytes = need.bytes < least.bytes ? need.bytes : least.bytes;
            least.levels = need.levels < least.levels ? need.levels : least.levels;
        }
    }
    return least;
}

static struct need find_need(struct search *search, const struct draft *draft)
{
    const struct type *type = draft->type;
    struct need need = {.bytes = 1};

    if (type->kind == TYPE_UNION)
        return need_of_union(search, draft);
    if (type->kind == TYPE_STRING)
        need = need_of_string(draft);
    else if (type->kind == TYPE_OBJECT)
        need = need_of_object(search, draft);
    else if (type->kind == TYPE_ARRAY || type->kind == TYPE_TUPLE)
        need = need_of_array(search, draft);
    return under_assertions(draft, type, need);
}

static struct need need_of(struct search *search, const struct type *type, struct use use)
{
    struct draft draft = open_draft(search->lowering, type, use);
    struct need **known = &search->needs[type->index];

    if (type->is_empty)
        return obstacle(&draft, "type", type->origin->at, "the schema accepts no value here; mend it");
    if (search->depth == MAX_DEPTH)
        return (struct need){0};
    if (!*known) {
        *known = NEW(draft.arena, struct need);
        search->depth++;
        **known = find_need(search, &draft);
        search->depth--;
    }
    return **known;
}

static struct need within_limits(const struct draft *root, struct need need)
{
    const struct definition *definition = root->lowering->entry->definition;

    if (need.bytes > definition->max_output_bytes)
        return obstacle(root, "max_output_bytes", definition->at,
                        "the shortest answer is over max_output_bytes; raise it");
    if (need.levels > definition->max_depth)
        return obstacle(root, "max_depth", definition->at, "the flattest answer is over max_depth; raise it");
    return need;
}

void check_answerable(const struct draft *root)
{
    struct search search = {
        root->lowering, NEW_ARRAY(root->arena, struct need *, root->lowering->entry->model->types.count), 0};
    const struct type *type = offered_root(root);
    struct need need = need_of(&search, type, root->use);

    need = within_limits(root, under_assertions(root, type, need));
    if (!need.obstacle)
        return;

    struct draft there = open_draft(root->lowering, root->type, (struct use){.path = need.path});

    add_finding(&there, FINDING_OVER_LIMIT, "unanswerable", need.keyword, need.at,
                "no answer could be accepted: %s", need.obstacle);
}
