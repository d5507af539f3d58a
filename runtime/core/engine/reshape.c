/*
 * Walks the dialect's text beside the descriptors, and edits a copy. It judges nothing but the shape: a value
 * of the wrong type is passed over, and left for the engine. Each step returns what follows its value, or
 * NULL.
 */
#include "engine/reshape.h"

#include <string.h>

#include "engine/wrapper.h"
#include "value/constraints.h"
#include "json/text.h"

struct reshaper {
    struct tenon_judgement *judgement;
    const char *text, *end;
    char *canonical;
    unsigned shapes;
    uint32_t depth;  /* of the canonical value */
    uint32_t trials; /* under way; their violations are not reported */
};

static const char *reshape_value(struct reshaper *r, const struct tenon_type *type, const char *at,
                                 const struct tenon_path *path);

static char *copy_at(const struct reshaper *r, const char *at)
{
    return r->canonical + (at - r->text);
}

static void blank_copy(const struct reshaper *r, const char *from, const char *to)
{
    memset(copy_at(r, from), ' ', (size_t)(to - from));
}

static void restore_copy(const struct reshaper *r, const char *from, const char *to)
{
    memcpy(copy_at(r, from), from, (size_t)(to - from));
}

/* A string with escapes is decoded over its own copy, which the caller restores. */
static struct tenon_string borrow_string(const struct reshaper *r, const char *quote)
{
    struct tenon_string string = {quote + 1, tenon_plain_size(quote + 1, r->end)};

    if (string.data[string.size] != '"') {
        string.data = copy_at(r, quote);
        string.size = tenon_decode_string(quote, copy_at(r, quote));
    }
    return string;
}

static const char *misshapen(const struct reshaper *r, const char *at, const struct tenon_path *path,
                             const char *keyword, const char *message)
{
    if (r->trials == 0)
        tenon_report(r->judgement, TENON_STAGE_STRUCTURE, path, (size_t)(at - r->text), tenon_schema_mismatch,
                     keyword, message);
    return NULL;
}

/* NULL if no class takes the key, or the object is raw. */
static const struct tenon_type *entry_type_for(const struct tenon_type *type, struct tenon_string key)
{
    uint32_t index;

    if (type->storage != TENON_STORE_OBJECT)
        return NULL;
    index = tenon_class_of_key(type->object, key);
    return index < type->object->class_count ? type->object->classes[index].type : NULL;
}

/* Only a key that follows its value, and is too long for the room before it, moves the value. */
static void join_pair(const struct reshaper *r, const char *start, const struct tenon_holder *pair)
{
    size_t key_size = (size_t)(tenon_end_of_string(pair->key) - pair->key);
    size_t value_size = (size_t)(pair->value_end - pair->value);
    const char *key = pair->key < pair->value ? pair->key : start;
    const char *value = key + key_size < pair->value ? pair->value : key + key_size + 1;

    if (value != pair->value)
        memmove(copy_at(r, value), copy_at(r, pair->value), value_size);
    blank_copy(r, start, value);
    blank_copy(r, value + value_size, pair->end);
    memcpy(copy_at(r, key), pair->key, key_size);
    *copy_at(r, key + key_size) = ':';
}

static const char *reshape_pairs(struct reshaper *r, const struct tenon_type *type, const char *at,
                                 const struct tenon_path *path)
{
    static const char expected[] = TENON_PAIRS_MESSAGE;

    if (*at != '[')
        return misshapen(r, at, path, "type", expected);
    *copy_at(r, at) = '{';
    for (at = tenon_next_element(at + 1, r->end); *at != ']';) {
        struct tenon_holder pair = {NULL, NULL, NULL, NULL};
        const char *broken = tenon_read_holder(at, r->end, true, &pair);

        if (broken)
            return misshapen(r, at, path, broken, expected);

        struct tenon_string key = borrow_string(r, pair.key);
        struct tenon_path step = {path, key.data, key.size, true};

        if (!reshape_value(r, entry_type_for(type, key), pair.value, &step))
            return NULL;
        join_pair(r, at, &pair);
        at = tenon_next_element(pair.end, r->end);
    }
    *copy_at(r, at) = '}';
    return at + 1;
}

static void undo_alias(const struct reshaper *r, const char *quote, const struct tenon_key_alias *alias)
{
    blank_copy(r, quote, tenon_end_of_string(quote));
    memcpy(copy_at(r, quote), alias->quoted_key.data, alias->quoted_key.size);
}

/* The engine never sees a member that was blanked, so its repeats are caught here. */
static const char *reshape_member(struct reshaper *r, const struct tenon_type *type, const char *quote,
                                  const struct tenon_path *path, unsigned char *seen)
{
    const struct tenon_object_rules *rules = type->object;
    const char *value = tenon_value_of_key(quote, r->end), *end;
    struct tenon_string key = borrow_string(r, quote);
    const struct tenon_key_alias *alias =
        tenon_alias_named(r->shapes, r->judgement->definition->root, type, key);
    const struct tenon_member *member =
        alias ? &rules->members[alias->member] : tenon_find_member(rules, key);
    struct tenon_string name = member ? member->key : key;
    struct tenon_path step = {path, name.data, name.size, !member};

    if (member && tenon_comes_as_null(r->shapes, member)) {
        size_t index = (size_t)(member - rules->members);

        if (seen[index / 8] >> index % 8 & 1)
            return misshapen(r, quote, &step, "duplicate_key", TENON_REPEAT_MESSAGE);
        seen[index / 8] |= (unsigned char)(1u << index % 8);
        if (*value == 'n') {
            blank_copy(r, quote, value + 4);
            return value + 4;
        }
    }
    end = reshape_value(r, member ? member->type : entry_type_for(type, key), value, &step);
    if (alias)
        undo_alias(r, quote, alias);
    else if (key.data != quote + 1)
        restore_copy(r, quote, value);
    return end;
}

/* A filler leaves nothing, and a spill its entries. */
static const char *reshape_added(struct reshaper *r, const struct tenon_type *type, const char *quote,
                                 const struct tenon_path *path)
{
    const char *value = tenon_value_of_key(quote, r->end), *end;

    if (tenon_spills(type)) {
        end = reshape_pairs(r, type, value, path);
        if (end) {
            blank_copy(r, quote, value + 1);
            blank_copy(r, end - 1, end);
        }
        return end;
    }
    if (*value != 't' && *value != 'f')
        return misshapen(r, value, path, "type", "expected an empty object");
    end = tenon_end_of_value(value, r->end);
    blank_copy(r, quote, end);
    return end;
}

static const char *reshape_members(struct reshaper *r, const struct tenon_type *type, const char *at,
                                   const struct tenon_path *path, unsigned char *seen)
{
    const char *gap = at + 1, *added = tenon_added_key(r->shapes, type);
    bool has_kept = false;

    for (at = tenon_next_element(gap, r->end); *at != '}'; at = tenon_next_element(gap, r->end)) {
        bool is_added = added && tenon_reads_as(at, added, strlen(added));
        const char *end =
            is_added ? reshape_added(r, type, at, path) : reshape_member(r, type, at, path, seen);

        if (!end)
            return NULL;

        bool is_kept =
            is_added ? memchr(copy_at(r, at), '"', (size_t)(end - at)) != NULL : *copy_at(r, at) == '"';

        if (is_added)
            added = NULL;
        if (!is_kept || !has_kept)
            blank_copy(r, gap, at);
        has_kept = has_kept || is_kept;
        gap = end;
    }
    return at + 1;
}

static const char *reshape_record(struct reshaper *r, const struct tenon_type *type, const char *at,
                                  const struct tenon_path *path)
{
    struct tenon_memory *memory = &r->judgement->memory;
    unsigned char few[8], *high = memory->high;
    size_t size = ((size_t)type->object->member_count + 7) / 8;
    unsigned char *seen = size <= sizeof few ? few : (unsigned char *)tenon_scratch(memory, size);

    if (!seen) {
        r->judgement->out_of_memory = true;
        return NULL;
    }
    memset(seen, 0, size);
    at = reshape_members(r, type, at, path, seen);
    memory->high = high;
    return at;
}

static const char *reshape_items(struct reshaper *r, const struct tenon_array_rules *rules, const char *at,
                                 const struct tenon_path *path)
{
    struct tenon_path step = {path, NULL, 0, false};

    for (at = tenon_next_element(at + 1, r->end); *at != ']';
         at = tenon_next_element(at, r->end), step.size++) {
        at = reshape_value(r, step.size < rules->prefix_count ? rules->prefix[step.size].type : rules->items,
                           at, &step);
        if (!at)
            return NULL;
    }
    return at + 1;
}

/* NULL if the object has no tag that names a branch. */
static const struct tenon_tag *tag_in(const struct reshaper *r, const struct tenon_choice *choice,
                                      const char *at)
{
    for (at = tenon_next_element(at + 1, r->end); *at != '}';) {
        const char *value = tenon_value_of_key(at, r->end), *end = tenon_end_of_value(value, r->end);

        if (*value == '"' && tenon_reads_as(at, choice->discriminator.data, choice->discriminator.size)) {
            const struct tenon_tag *tag = tenon_find_tag(choice, borrow_string(r, value));

            restore_copy(r, value, end);
            return tag;
        }
        at = tenon_next_element(end, r->end);
    }
    return NULL;
}

/* On return the copy holds the text as that branch reads it, unless the fit is TENON_FIT_UNKNOWN. */
static enum tenon_fit try_reshaped(struct reshaper *r, const struct tenon_type *branch, const char *at,
                                   const char *end)
{
    size_t size = (size_t)(end - at);
    bool has_shape;

    if (!tenon_spend_work(r->judgement, size))
        return TENON_FIT_UNKNOWN;
    restore_copy(r, at, end);
    r->trials++;
    has_shape = reshape_value(r, branch, at, NULL) != NULL;
    r->trials--;
    return has_shape ? tenon_fit_text(r->judgement, branch, copy_at(r, at), size) : TENON_FIT_UNKNOWN;
}

static bool must_give_up(const struct reshaper *r)
{
    return r->judgement->out_of_memory || r->judgement->too_complex;
}

/* Finds the first branch that fits, as which the copy then stands, or else the nearest. */
static uint32_t try_reshaped_branches(struct reshaper *r, const struct tenon_choice *choice, const char *at,
                                      const char *end)
{
    enum tenon_fit best = TENON_FIT_UNKNOWN;
    uint32_t nearest = choice->branch_count;

    for (uint32_t i = 0; i < choice->branch_count && best != TENON_FIT_WHOLE && !must_give_up(r); i++) {
        if (!tenon_types_behind(r->shapes, choice->branches[i].type, *at))
            continue;

        enum tenon_fit fit = try_reshaped(r, choice->branches[i].type, at, end);

        if (nearest == choice->branch_count || fit > best) {
            nearest = i;
            best = fit;
        }
    }
    return tenon_finding(best, nearest);
}

/* The same, from the memo if it is there. */
static uint32_t find_reshaped_branch(struct reshaper *r, const struct tenon_type *type, const char *at,
                                     const char *end)
{
    const struct tenon_work *work = &r->judgement->work;
    uint32_t number = tenon_type_number(r->judgement, type), finding;
    uint64_t spent = work->spent;

    if (!work->memo || !tenon_recall(work, (size_t)(at - r->text), number, &finding)) {
        finding = try_reshaped_branches(r, type->choice, at, end);
        if (work->memo)
            tenon_remember(work, (size_t)(at - r->text), number, finding, work->spent - spent);
    } else if (tenon_spend_work(r->judgement, (size_t)(end - at)) &&
               tenon_fit_found(finding) == TENON_FIT_WHOLE) {
        restore_copy(r, at, end);
        reshape_value(r, type->choice->branches[tenon_number_found(finding)].type, at, NULL);
    }
    return finding;
}

/*
 * With no branch that fits, the nearest one shapes the text, so that the engine can say what is wrong. What
 * comes out must not pass as some other branch, which the model did not write.
 */
static const char *reshape_by_trial(struct reshaper *r, const struct tenon_type *type, const char *at,
                                    const struct tenon_path *path)
{
    const char *end = tenon_end_of_value(at, r->end);
    uint32_t finding = find_reshaped_branch(r, type, at, end);
    enum tenon_fit best = tenon_fit_found(finding);
    size_t index = tenon_number_found(finding);
    const struct tenon_type *nearest =
        index < type->choice->branch_count ? type->choice->branches[index].type : NULL;

    if (best == TENON_FIT_WHOLE || must_give_up(r))
        return must_give_up(r) ? NULL : end;
    restore_copy(r, at, end);
    if ((r->trials > 0 && best != TENON_FIT_STRUCTURE) || !reshape_value(r, nearest, at, path))
        return NULL;
    if (tenon_fit_text(r->judgement, type, copy_at(r, at), (size_t)(end - at)) == TENON_FIT_WHOLE)
        return misshapen(r, at, path, type->choice->keyword,
                         "expected one of the alternatives, in the route's shape");
    return must_give_up(r) ? NULL : end;
}

static const char *reshape_union(struct reshaper *r, const struct tenon_type *type, const char *at,
                                 const struct tenon_path *path)
{
    const struct tenon_choice *choice = type->choice;
    const struct tenon_tag *tag = *at == '{' && choice->discriminator.data ? tag_in(r, choice, at) : NULL;
    uint32_t branch = tag ? tag->branch : 0;
    uint32_t rivals = tag ? 1 : tenon_branches_behind(r->shapes, type, *at, &branch);

    if (rivals > 1)
        return reshape_by_trial(r, type, at, path);
    return reshape_value(r, rivals ? choice->branches[branch].type : NULL, at, path);
}

/* With no type, or past the depth at which the engine refuses it, the value stays as it is. */
static const char *reshape_value(struct reshaper *r, const struct tenon_type *type, const char *at,
                                 const struct tenon_path *path)
{
    if (!type || (*at != '{' && *at != '[') || r->depth >= r->judgement->definition->max_depth)
        return tenon_end_of_value(at, r->end);
    if (type->storage == TENON_STORE_NULLABLE)
        return reshape_value(r, type->choice->branches[0].type, at, path);
    if (type->storage == TENON_STORE_UNION)
        return reshape_union(r, type, at, path);
    r->depth++;
    if (tenon_comes_as_pairs(r->shapes, type))
        at = reshape_pairs(r, type, at, path);
    else if (*at == '{' && type->storage == TENON_STORE_OBJECT)
        at = reshape_record(r, type, at, path);
    else if (*at == '[' && (type->storage == TENON_STORE_ARRAY || type->storage == TENON_STORE_TUPLE))
        at = reshape_items(r, type->array, at, path);
    else
        at = tenon_end_of_value(at, r->end);
    r->depth--;
    return at;
}

static struct reshaper begin_reshaping(struct tenon_judgement *judgement, const char *text, size_t size,
                                       char *canonical)
{
    unsigned shapes = tenon_answer_shapes(judgement->definition, judgement->parser->route);
    struct reshaper r = {judgement, text, text + size, canonical, shapes, 0, 0};

    return r;
}

bool tenon_reshape(struct tenon_judgement *judgement, const char *text, size_t size, char *canonical)
{
    struct reshaper r = begin_reshaping(judgement, text, size, canonical);
    const char *at = tenon_unwrap(judgement, text, size, canonical);

    return at && reshape_value(&r, judgement->definition->root, at, NULL);
}

bool tenon_reshape_part(struct tenon_judgement *judgement, const char *text, size_t size, char *canonical,
                        const struct tenon_type *type, const struct tenon_path *path)
{
    struct reshaper r = begin_reshaping(judgement, text, size, canonical);

    memcpy(canonical, text, size);
    return reshape_value(&r, type, text, path) != NULL;
}
