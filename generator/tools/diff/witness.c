/* Turns differences into changes, each with a payload on which the two real parsers disagree. */
#include "tools/diff/comparison.h"

#include <string.h>

#include "tools/corpus/probes.h"
#include "tools/corpus/scalars.h"

enum {
    SAMPLES = 8,
    DRAWS = 16,
    MAX_EMBEDDED = 8
};

/* A search for a value that `own` accepts and `other` rejects. */
struct search {
    struct comparison *comparison;
    struct arena *arena;
    enum age age;
    struct sampler *sampler, *other_sampler;
    const struct type *own, *other;
    node_list candidates;
};

static void add_candidate(struct search *search, const struct node *value)
{
    if (value)
        LIST_PUSH(search->arena, search->candidates, value);
}

static void add_candidates(struct search *search, node_list values)
{
    for (size_t i = 0; i < values.count; i++)
        add_candidate(search, values.items[i]);
}

static void add_probes(struct search *search, probe_list probes, bool valid)
{
    for (size_t i = 0; i < probes.count; i++)
        if (probes.items[i].is_valid == valid)
            add_candidates(search, probes.items[i].values);
}

/* Values made to this side's constraints that lie past the other's. */
static void add_crossings(struct search *search)
{
    const struct type *own = search->own, *other = search->other;
    const struct node *smallest = sample(search->sampler, own, SAMPLE_SMALLEST);
    struct text_wish wish = {own->string.length, NULL, DRAWS};

    for (size_t i = 0; (own->json_types & TENON_JSON_STRING) && i < other->string.patterns.count; i++) {
        wish.failing = other->string.patterns.items[i];
        add_candidates(search,
                       string_candidates(search->arena, &own->string, wish, &search->sampler->random));
    }
    if ((own->json_types & TENON_JSON_STRING) && other->string.length.max < own->string.length.max) {
        wish =
            (struct text_wish){{.min = other->string.length.max + 1, .max = own->string.length.max}, NULL, 2};
        add_candidates(search,
                       string_candidates(search->arena, &own->string, wish, &search->sampler->random));
    }
    if (smallest && (own->kind == TYPE_ARRAY || own->kind == TYPE_TUPLE) &&
        other->array.count.max != UNBOUNDED)
        add_candidate(search, resized(search->sampler, own, smallest, other->array.count.max + 1));
    if (own->kind == TYPE_INTEGER || own->kind == TYPE_NUMBER)
        add_candidates(search, number_candidates(search->arena, own));
}

/* Raw JSON has no probes of its own, so it offers each JSON type, alone and as an item. */
static void add_plain_values(struct search *search)
{
    for (unsigned json_type = 1; json_type & TENON_JSON_ANY; json_type <<= 1) {
        const struct node *value = example_of_type(search->arena, json_type);

        add_candidate(search, value);
        add_candidate(search, with_child(search->arena, node_array(search->arena), 0, value));
        add_candidate(search, with_key(search->arena, node_object(search->arena), string_of("a"), value));
    }
}

static void gather_candidates(struct search *search)
{
    for (unsigned i = 0; i < SAMPLES; i++)
        add_candidate(search, sample(search->sampler, search->own,
                                     i == 0   ? SAMPLE_SMALLEST
                                     : i == 1 ? SAMPLE_FULLEST
                                              : SAMPLE_RANDOM));
    if (search->other) {
        add_probes(search, probe_constraints(search->other_sampler, search->other), false);
        add_crossings(search);
    }
    add_probes(search, probe_constraints(search->sampler, search->own), true);
    add_plain_values(search);
}

/* The object with the key, and without it. */
static node_list toggled(struct search *search, struct tenon_string key)
{
    const struct node *object = sample(search->sampler, search->own, SAMPLE_SMALLEST);
    const struct member *member = member_named(search->sampler->auditor, search->own, key);
    const struct node *value = member ? sample(search->sampler, member->type, SAMPLE_SMALLEST) : NULL;
    node_list list = {0};

    if (object)
        LIST_PUSH(search->arena, list, object);
    if (object && value)
        LIST_PUSH(search->arena, list, with_key(search->arena, object, key, value));
    return list;
}

bool is_witness(struct comparison *comparison, enum age accepting, struct tenon_string payload)
{
    return run_payload(&comparison->sides[accepting].runner, payload) == TENON_ACCEPTED &&
           run_payload(&comparison->sides[other_age(accepting)].runner, payload) == TENON_REJECTED;
}

/* Whether the other side rejects the value, and if asked, whether it does so for this very difference. */
static bool is_rejected(struct search *search, const struct site *other_site, const struct node *value,
                        const struct difference *difference, bool exactly)
{
    const char *path = difference->key.data ? pointer_to_key(search->arena, "", difference->key) : "";
    struct tenon_parser parser;
    void *stored;

    if (parse_as(search->arena, search->other_sampler->entry, other_site->type,
                 node_compact(search->arena, value), &parser, &stored) != TENON_REJECTED)
        return false;
    for (size_t i = 0; exactly && i < parser.violation_count; i++)
        if (!difference->code || (strcmp(parser.violations[i].code, difference->code) == 0 &&
                                  strcmp(parser.violations[i].path, path) == 0))
            return true;
    return !exactly;
}

static struct tenon_string surround(struct search *search, const struct site *site, const struct node *value)
{
    struct auditor *auditor = search->sampler->auditor;

    for (unsigned surroundings = 0; surroundings < SURROUNDINGS && auditor->work_left; surroundings++) {
        const struct node *payload = embed(search->sampler, site, value, surroundings);

        /* Only audits count towards the limit on work, and each costs about as much as the parses below. */
        if (payload)
            audit_value(auditor, search->sampler->entry->root, payload);

        const struct node *mended =
            payload ? mend_references(search->arena, &search->comparison->sides[search->age].rules, payload)
                    : NULL;

        for (unsigned i = 0; payload && i < 1u + (mended != payload); i++) {
            struct tenon_string text = node_compact(search->arena, i ? mended : payload);

            if (is_witness(search->comparison, search->age, text))
                return text;
        }
    }
    return (struct tenon_string){0};
}

static struct tenon_string try_values(struct search *search, const struct pair *place, node_list values,
                                      const struct difference *difference, bool exactly)
{
    const struct site *site = place->sites[search->age];
    struct tenon_string witness = {0};

    for (size_t i = 0, embedded = 0; i < values.count && !witness.data && embedded < MAX_EMBEDDED; i++) {
        if (fits(search->sampler->auditor, site->type, values.items[i]) &&
            is_rejected(search, place->sites[other_age(search->age)], values.items[i], difference, exactly)) {
            witness = surround(search, site, values.items[i]);
            embedded++;
        }
    }
    return witness;
}

static struct tenon_string find_witness(struct search *search, const struct pair *place,
                                        const struct difference *difference)
{
    const struct node *listed = difference->value;
    struct tenon_string witness = {0};

    if (search->sampler->auditor->work_left == 0)
        return witness;
    if (listed)
        return try_values(search, place, (node_list){&listed, 1, 1}, difference, false);
    if (difference->key.data)
        witness = try_values(search, place, toggled(search, difference->key), difference, true);
    if (!witness.data && search->candidates.count == 0)
        gather_candidates(search);
    /* An earlier stage or a union can hide the very violation, and then any rejection here will do. */
    for (int exactly = 1; exactly >= 0 && !witness.data; exactly--)
        witness = try_values(search, place, search->candidates, difference, exactly);
    return witness;
}

void add_acceptance_change(struct comparison *comparison, enum age accepting, const char *path,
                           const char *message, struct tenon_string witness, bool is_certain)
{
    struct change change = {.path = path,
                            .kind = accepting == OLDER ? CHANGE_NARROWED : CHANGE_WIDENED,
                            .breaks = accepting == OLDER ? BREAKS_ANSWERS : BREAKS_READERS,
                            .message = message,
                            .witness = witness};

    if (!witness.data && !is_certain) {
        change.kind = CHANGE_UNDECIDED;
        change.message = arena_printf(comparison->arena,
                                      "%s, and no payload was found to tell whether that matters", message);
    }
    add_change(comparison, change);
}

void report_differences(struct comparison *comparison, const struct pair *place,
                        const struct type *const types[2], difference_list differences)
{
    for (enum age age = OLDER; age <= NEWER; age++) {
        struct search search = {comparison,
                                comparison->arena,
                                age,
                                comparison->sides[age].sampler,
                                comparison->sides[other_age(age)].sampler,
                                types[age],
                                types[other_age(age)],
                                {0}};

        for (size_t i = 0; i < differences.count; i++) {
            const struct difference *difference = &differences.items[i];
            const char *path = place->sites[NEWER]->path;

            if (difference->may_accept_more[age])
                add_acceptance_change(
                    comparison, age,
                    difference->key.data ? pointer_to_key(comparison->arena, path, difference->key) : path,
                    difference->message, find_witness(&search, place, difference), false);
        }
    }
}
