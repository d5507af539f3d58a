/*
 * The entries of a joint model print the same types over and over. Which of them become references differs
 * from one entry to the next, so the walk of references.c is always taken. But a type's schema follows from
 * its site and the schemas within it, so it is written only once for each such combination.
 */
#include "route/lowering.h"

#include "tenon/gen/shape.h"

enum {
    MOST_MEMO_BYTES = 128 << 20,
    LONGEST_KEPT_TEXT = 2048 /* a longer one would mostly repeat the texts of the schemas within it */
};

struct memo {
    struct arena arena;
    size_t size_beside; /* that the arena had when it was empty */
    struct arena *lasting;
    struct table sites;
    struct text text;
    LIST(const struct node *) answers; /* a stack: those of each type that the walk is in */
};

/* A schema within a type's. Its use has a level that counts from that of the type. */
struct call {
    const struct node *last_answer, *fixed_answer;
    size_t fixed_height;
    const struct type *type;
    struct use use;
};

/* A type in one use, on one route. */
struct site {
    bool is_rehearsed;
    LIST(struct call) calls;
    size_t levels;           /* of objects that the type itself opens */
    struct table schemas;    /* by the answers to the calls */
    struct table references; /* by their targets */

    /* Most entries ask for what the one before did, and these spare them the tables. */
    const struct node *last_schema, *last_reference;
    const char *last_target;

    /* Where there is no $ref, nothing differs between entries. */
    const struct node *whole;
    size_t size, height;
};

/* One run of a type's keywords in which the schemas within it are not lowered. */
struct take {
    struct site *site;
    size_t level;
    const struct node *const *answers; /* NULL in the rehearsal, which notes the calls */
};

struct memo *new_memo(struct arena *arena)
{
    struct memo *memo = NEW(arena, struct memo);

    memo->lasting = arena;
    return memo;
}

void clear_memo(struct memo *memo)
{
    arena_free(&memo->arena);
    *memo = (struct memo){.lasting = memo->lasting};
}

struct text *ready_memo(struct memo *memo)
{
    if (memo->arena.size - memo->size_beside > MOST_MEMO_BYTES)
        clear_memo(memo);
    if (!memo->text.data) {
        memo->arena = arena_beside(memo->lasting);
        memo->size_beside = memo->arena.size;
        memo->text = text_new(&memo->arena);
    }
    text_truncate(&memo->text, 0);
    return &memo->text;
}

static struct site *site_of(const struct lowering *lowering, const struct type *type, struct use use)
{
    if (use.site)
        return use.site;

    struct memo *memo = lowering->memo;
    const uintptr_t key[] = {(uintptr_t)type, (uintptr_t)use.owner, (uintptr_t)use.annotations,
                             (uintptr_t)use.said,
                             4u * lowering->dialect->route + 2u * use.is_avoidable + use.null_is_absence};
    struct site *site = table_get(&memo->sites, key, sizeof key);

    if (!site)
        table_put(&memo->arena, &memo->sites, key, sizeof key, site = NEW(&memo->arena, struct site));
    return site;
}

const struct node *answer_from_take(const struct lowering *lowering, const struct type *type, struct use use)
{
    struct take *take = lowering->take;

    if (take->answers)
        return *take->answers++;
    use.level -= take->level;
    use.site = site_of(lowering, type, use);
    LIST_PUSH(&lowering->memo->arena, take->site->calls,
              (struct call){NULL, NULL, fixed_height(type), type, use});
    return &blank_schema;
}

static const struct node *write_in(struct arena *arena, struct lowering *lowering, const struct type *type,
                                   struct use use, struct take *take)
{
    struct arena *outer = lowering->arena;

    lowering->arena = arena;
    lowering->take = take;

    const struct node *schema = write_in_place(lowering, type, use);

    lowering->arena = outer;
    lowering->take = NULL;
    return schema;
}

static void rehearse(struct lowering *lowering, struct site *site, const struct type *type, struct use use)
{
    size_t deepest_level = lowering->deepest_level;

    site->calls.count = 0;
    lowering->deepest_level = use.level;
    write_in(lowering->arena, lowering, type, use, &(struct take){site, use.level, NULL});
    site->levels = lowering->deepest_level - use.level;
    site->is_rehearsed = !lowering->is_blocked;
    lowering->deepest_level = deepest_level;
}

static void keep_text(struct memo *memo, const struct node *schema)
{
    text_truncate(&memo->text, 0);
    text_add_compact(&memo->text, schema);

    struct tenon_string text = {arena_copy(&memo->arena, memo->text.data, memo->text.size), memo->text.size};

    ((struct node *)schema)->compact = arena_copy(&memo->arena, &text, sizeof text);
}

static bool are_short(const struct node *const *schemas, size_t count)
{
    size_t size = 0;

    for (size_t i = 0; i < count; i++)
        size += schemas[i]->compact ? schemas[i]->compact->size : LONGEST_KEPT_TEXT;
    return size < LONGEST_KEPT_TEXT;
}

static const struct node *recall_by_answers(struct lowering *lowering, struct site *site,
                                            const struct type *type, struct use use,
                                            const struct node *const *answers)
{
    struct memo *memo = lowering->memo;
    size_t size = site->calls.count * sizeof *answers;
    bool is_as_last = site->last_schema != NULL;

    for (size_t i = 0; i < site->calls.count; i++) {
        is_as_last &= site->calls.items[i].last_answer == answers[i];
        site->calls.items[i].last_answer = answers[i];
    }

    const struct node *schema = is_as_last ? site->last_schema : table_get(&site->schemas, answers, size);

    if (!schema) {
        schema = write_in(&memo->arena, lowering, type, use, &(struct take){.answers = answers});
        table_put(&memo->arena, &site->schemas, answers, size, schema);
        if (are_short(answers, site->calls.count))
            keep_text(memo, schema);
    }
    return site->last_schema = schema;
}

static const struct node *make_call(struct lowering *lowering, struct call *call, size_t level)
{
    bool is_fixed = call->fixed_height && lowering->depth + call->fixed_height <= MAX_LOWERING_DEPTH;

    if (is_fixed && call->fixed_answer)
        return call->fixed_answer;

    struct use use = call->use;

    use.level += level;

    const struct node *answer = lower_type(lowering, call->type, use);

    if (is_fixed && !lowering->is_blocked)
        call->fixed_answer = answer;
    return answer;
}

static const struct node *replay(struct lowering *lowering, struct site *site, const struct type *type,
                                 struct use use)
{
    struct memo *memo = lowering->memo;
    struct draft draft = glance_at(lowering, type, use);
    size_t first = memo->answers.count;

    if (!site->is_rehearsed)
        rehearse(lowering, site, type, use);
    if (site->levels)
        reach_level(&draft, use.level + site->levels);
    for (size_t i = 0; i < site->calls.count && !lowering->is_blocked; i++) {
        const struct node *answer = make_call(lowering, &site->calls.items[i], use.level);

        LIST_PUSH(&memo->arena, memo->answers, answer);
    }
    /* One more, so that there is an array even without calls. */
    LIST_PUSH(&memo->arena, memo->answers, NULL);
    memo->answers.count = first;
    return lowering->is_blocked ? &blank_schema
                                : recall_by_answers(lowering, site, type, use, memo->answers.items + first);
}

static const struct node *recall_whole(struct lowering *lowering, struct site *site, const struct type *type,
                                       struct use use)
{
    size_t size = lowering->size, deepest = lowering->deepest;

    if (site->whole && lowering->depth + site->height <= MAX_LOWERING_DEPTH) {
        lowering->size += site->size;
    } else {
        lowering->deepest = lowering->depth - 1;

        const struct node *schema = write_in(&lowering->memo->arena, lowering, type, use, NULL);

        if (lowering->is_blocked)
            return &blank_schema;
        site->whole = schema;
        site->size = lowering->size - size;
        site->height = lowering->deepest + 1 - lowering->depth;
        if (site->size < LONGEST_KEPT_TEXT)
            keep_text(lowering->memo, schema);
    }
    lowering->deepest = lowering->depth + site->height - 1;
    if (deepest > lowering->deepest)
        lowering->deepest = deepest;
    return site->whole;
}

/* The keys of a tool's root may be renamed, and those of the same type elsewhere are not. */
static bool may_have_aliases(const struct lowering *lowering, const struct type *type)
{
    const struct entry *entry = lowering->entry;

    return (lowering->shapes & TENON_SHAPE_ALIASES) &&
           descriptor_of(entry->model, type) == tenon_bare_root(descriptor_of(entry->model, entry->root));
}

const struct node *recall_in_place(struct lowering *lowering, const struct type *type, struct use use)
{
    if (may_have_aliases(lowering, type))
        return write_in_place(lowering, type, use);
    return (lowering->capabilities->can & CAN_REF ? replay : recall_whole)(
        lowering, site_of(lowering, type, use), type, use);
}

const struct node *recall_reference(struct lowering *lowering, const struct type *type, struct use use,
                                    const char *reference)
{
    struct memo *memo = lowering->memo;
    struct site *site = site_of(lowering, type, use);

    if (site->last_target && strcmp(site->last_target, reference) == 0)
        return site->last_reference;

    size_t size = strlen(reference);
    const struct node *schema = table_get(&site->references, reference, size);

    site->last_target = arena_copy(&memo->arena, reference, size);
    if (!schema) {
        struct lowering lasting = *lowering;

        lasting.arena = &memo->arena;
        schema = write_reference(&lasting, type, use, site->last_target);
        table_put(&memo->arena, &site->references, reference, size, schema);
        keep_text(memo, schema);
    }
    return site->last_reference = schema;
}
