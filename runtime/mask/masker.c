/* A masker keeps the cursor after each token, so that rewinding is free. */
#include <stdlib.h>

#include "fill.h"
#include "move.h"
#include "next.h"
#include "slab.h"
#include "trail.h"

#define FIRST_MEMORY 65536
#define LONGEST_TEXT (UINT32_C(1) << 29)

struct taken_token {
    uint32_t token;
    bool is_end;
    struct cursor cursor; /* after it */
    struct slab *slab;    /* that has the cursor's levels */
};

struct tenon_masker {
    const struct tenon_vocabulary *vocabulary;
    struct tenon_mask_options options;
    struct ground ground;
    struct fill_memory fill;
    struct taken_token *history; /* the first stands for the start */
    size_t count, capacity;      /* of the tokens, and of the history */
    size_t text_capacity;
    struct slab *first_slab;
    uint32_t largest_value; /* the ground's, before the latest try */
};

static struct taken_token *latest(const struct tenon_masker *masker)
{
    return &masker->history[masker->count];
}

static bool is_end_token(const struct tenon_vocabulary *vocabulary, uint32_t token)
{
    for (size_t i = 0; i < vocabulary->end_count; i++)
        if (vocabulary->end_tokens[i] == token)
            return true;
    return false;
}

/* Writes the entry after the latest, which must exist. */
static bool try_token(struct tenon_masker *masker, uint32_t token)
{
    const struct taken_token *last = latest(masker);
    struct taken_token *next = latest(masker) + 1;
    struct tenon_string text = text_of_token(masker->vocabulary, token);

    *next = (struct taken_token){token, !text.size, branch_for_token(&last->cursor), last->slab};
    if (!text.size)
        return is_end_token(masker->vocabulary, token) && tenon_may_end(&last->cursor);
    return !last->is_end && tenon_move_through(&next->cursor, text);
}

static bool make_text_room(struct tenon_masker *masker, size_t more)
{
    size_t needed =
        latest(masker)->cursor.guide.size + more + LONGEST_TOKEN + LOOKAHEAD + TENON_GUIDE_PADDING;
    size_t capacity = tenon_aligned(2 * needed);
    char *text;

    if (needed <= masker->text_capacity)
        return true;
    if (!(text = realloc(masker->ground.course.text, 2 * capacity)))
        return false;
    memset(text + masker->text_capacity, 0, capacity - masker->text_capacity);
    masker->text_capacity = capacity;
    masker->ground.course.text = text;
    masker->ground.decoded =
        (struct tenon_memory){(unsigned char *)text + capacity, (unsigned char *)text + 2 * capacity};
    return true;
}

static bool make_room(struct tenon_masker *masker)
{
    if (masker->count + 1 >= masker->capacity) {
        struct taken_token *history = realloc(masker->history, 2 * masker->capacity * sizeof *history);

        if (!history)
            return false;
        masker->history = history;
        masker->capacity *= 2;
    }
    return make_text_room(masker, 0);
}

static void use_latest_slab(struct tenon_masker *masker)
{
    masker->ground.course.floor = (unsigned char *)latest(masker)->slab->bytes;
    masker->ground.lacks_memory = false;
}

static bool begin(struct tenon_masker *masker)
{
    struct taken_token *first = masker->history;

    if (!(first->slab = masker->first_slab = tenon_new_slab(FIRST_MEMORY)))
        return false;
    use_latest_slab(masker);
    first->cursor.ground = &masker->ground;
    return tenon_guide_start(&first->cursor.guide, &masker->ground.course,
                             masker->ground.course.floor + FIRST_MEMORY);
}

/* Whether what was just tried ran out of memory, and can be tried again now. */
static bool has_grown(struct tenon_masker *masker)
{
    struct taken_token *last = latest(masker);
    struct slab *next;

    if (!masker->ground.lacks_memory || !(next = tenon_move_to_next_slab(last->slab, &last->cursor)))
        return false;
    last->slab = next;
    use_latest_slab(masker);
    return true;
}

/* A size that has just been worked out may have brought the limit near for what was tried before it. */
static bool must_try_again(struct tenon_masker *masker)
{
    struct cursor next = branch_for_token(&latest(masker)->cursor);
    bool has_learnt = masker->largest_value != masker->ground.largest_value;

    masker->largest_value = masker->ground.largest_value;
    return has_grown(masker) || (has_learnt && is_near_limit_below(&next, masker->vocabulary->longest));
}

static void drop_hooks(struct ground *ground, struct tenon_rule *items)
{
    const struct tenon_rules *all = ground->definition.rules;

    for (size_t i = 0; all && i < all->count; i++)
        if (all->items[i].kind != TENON_RULE_HOOK)
            items[ground->rules.count++] = all->items[i];
    ground->rules.items = items;
    ground->definition.rules = ground->rules.count ? &ground->rules : NULL;
    ground->definition.check = NULL;
}

static bool lay_ground(struct ground *ground, const struct tenon_definition *definition,
                       const struct tenon_mask_options *options)
{
    struct tenon_rule *rules = calloc(1 + (definition->rules ? definition->rules->count : 0), sizeof *rules);
    size_t limit = definition->max_output_bytes;

    if (!(ground->kept_rules = rules))
        return false;
    if (options->max_output_bytes && options->max_output_bytes < limit)
        limit = options->max_output_bytes;
    ground->definition = *definition;
    drop_hooks(ground, rules);
    tenon_parser_init(&ground->parser, NULL, 0);
    ground->parser.evidence = options->evidence;
    ground->parser.settings = options->settings;
    ground->parser.max_text_bytes = options->max_text_bytes;
    ground->course = (struct tenon_course){.definition = &ground->definition, .parser = &ground->parser};
    ground->limit = limit < LONGEST_TEXT ? (uint32_t)limit : LONGEST_TEXT;
    ground->any_order = options->any_order;
    ground->plain_spelling = options->plain_spelling;
    return !tenon_rules_misuse(&ground->definition, &ground->parser) && tenon_lay_trails(ground);
}

struct tenon_masker *tenon_masker_new(const struct tenon_definition *definition,
                                      const struct tenon_vocabulary *vocabulary,
                                      const struct tenon_mask_options *options)
{
    static const struct tenon_mask_options defaults;
    struct tenon_masker *masker = definition && vocabulary ? calloc(1, sizeof *masker) : NULL;

    if (!masker)
        return NULL;
    masker->vocabulary = vocabulary;
    masker->options = options ? *options : defaults;
    masker->ground.longest_token = vocabulary->longest;
    masker->capacity = 16;
    if ((masker->history = calloc(masker->capacity, sizeof *masker->history)) &&
        lay_ground(&masker->ground, definition, &masker->options) && make_room(masker) && begin(masker))
        return masker;
    tenon_masker_free(masker);
    return NULL;
}

void tenon_masker_free(struct tenon_masker *masker)
{
    if (!masker)
        return;
    tenon_free_fill_memory(&masker->fill);
    tenon_free_memo(&masker->ground.memo);
    free(masker->ground.kept_rules);
    free(masker->ground.trails);
    free(masker->ground.course.text);
    tenon_free_slabs(masker->first_slab);
    free(masker->history);
    free(masker);
}

struct tenon_masker *tenon_masker_copy(const struct tenon_masker *masker)
{
    const struct ground *ground = &masker->ground;
    struct tenon_masker *copy = tenon_masker_new(&ground->definition, masker->vocabulary, &masker->options);

    for (size_t i = 1; copy && i <= masker->count; i++) {
        if (!tenon_masker_take(copy, masker->history[i].token)) {
            tenon_masker_free(copy);
            return NULL;
        }
    }
    return copy;
}

static void try_all_tokens(struct tenon_masker *masker, uint32_t *mask)
{
    const struct tenon_vocabulary *vocabulary = masker->vocabulary;
    const struct taken_token *last = latest(masker);

    if (last->is_end)
        memset(mask, 0, TENON_MASK_WORDS(vocabulary->count) * sizeof *mask);
    else
        tenon_fill(&masker->fill, &(struct filling){vocabulary, mask}, &last->cursor);
    if (tenon_may_end(&last->cursor))
        for (size_t i = 0; i < vocabulary->end_count; i++)
            set_bit(mask, vocabulary->end_tokens[i]);
}

void tenon_masker_fill(struct tenon_masker *masker, uint32_t *mask)
{
    bool has_room = make_room(masker);

    if (has_room) {
        do
            try_all_tokens(masker, mask);
        while (must_try_again(masker));
    }
    if (!has_room || masker->ground.lacks_memory)
        memset(mask, 0, TENON_MASK_WORDS(masker->vocabulary->count) * sizeof *mask);
}

bool tenon_masker_allows(struct tenon_masker *masker, uint32_t token)
{
    bool is_allowed;

    if (token >= masker->vocabulary->count || !make_room(masker))
        return false;
    do
        is_allowed = try_token(masker, token);
    while (must_try_again(masker));
    return is_allowed && !masker->ground.lacks_memory;
}

bool tenon_masker_take(struct tenon_masker *masker, uint32_t token)
{
    bool is_allowed = tenon_masker_allows(masker, token);

    masker->count += is_allowed;
    return is_allowed;
}

bool tenon_masker_rewind(struct tenon_masker *masker, size_t token_count)
{
    if (token_count > masker->count)
        return false;
    masker->count -= token_count;
    use_latest_slab(masker);
    return true;
}

void tenon_masker_reset(struct tenon_masker *masker)
{
    tenon_masker_rewind(masker, masker->count);
}

/* The one byte that can come next in the simplest spelling, or -1. */
static int forced_byte(const struct cursor *cursor)
{
    struct byte_set next = tenon_next_bytes(cursor, GUESS_SIMPLE);
    int forced = -1;

    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        struct cursor trial;

        if (!has_bit(next.words, byte))
            continue;
        trial = branch_of(cursor);
        if (!tenon_move(&trial, (char)byte))
            continue;
        if (forced >= 0)
            return -1;
        forced = (int)byte;
    }
    return forced;
}

size_t tenon_masker_forced(struct tenon_masker *masker, char *bytes, size_t capacity)
{
    size_t count = 0;

    do {
        struct cursor cursor = branch_for_token(&latest(masker)->cursor);
        int byte;

        for (count = 0; count < capacity && make_text_room(masker, count) && !tenon_may_end(&cursor) &&
                        (byte = forced_byte(&cursor)) >= 0 && tenon_move(&cursor, (char)byte);
             cursor.token_start = cursor.guide.size)
            bytes[count++] = (char)byte;
    } while (must_try_again(masker));
    return masker->ground.lacks_memory ? 0 : count;
}

bool tenon_masker_has_ended(const struct tenon_masker *masker)
{
    return latest(masker)->is_end;
}

const char *tenon_masker_text(const struct tenon_masker *masker, size_t *size)
{
    *size = latest(masker)->cursor.guide.size;
    return masker->ground.course.text;
}
