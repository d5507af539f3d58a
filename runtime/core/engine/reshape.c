/*
 * Walks the dialect's text beside the descriptors, and edits a copy. It judges nothing but the shape: a value
 * of the wrong type is passed over, and left for the engine. Each step returns what follows its value, or
 * NULL.
 */
#include "engine/reshape.h"

#include "engine/engine.h"
#include "tenon/gen/pattern.h"
#include "json/sort.h"
#include "json/text.h"

struct reshaper {
    struct tenon_judgement *judgement;
    const char *text, *end;
    char *canonical;
    unsigned shapes;
    uint32_t depth;                   /* of the canonical value */
    uint32_t trials;                  /* under way; their faults are not reported */
    const struct tenon_type *aliased; /* the record whose aliases hold, or NULL */
};

/* Where the parts of {"key": ..., "value": ...} or {"value": ...} stand. */
struct reshape_holder {
    const char *key, *value, *value_end, *end;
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

static const char *token_at(const struct reshaper *r, const char *at)
{
    return (unsigned char)*at > ' ' ? at : tenon_end_of_space(at, r->end);
}

/* From the end of a member or an item to the next one, or to the closing bracket. */
static const char *past_comma(const struct reshaper *r, const char *at)
{
    at = token_at(r, at);
    return *at == ',' ? token_at(r, at + 1) : at;
}

static const char *value_after(const struct reshaper *r, const char *key_end)
{
    return token_at(r, token_at(r, key_end) + 1);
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

static bool reads_as(const struct reshaper *r, const char *quote, const char *word, size_t size)
{
    struct tenon_string string = borrow_string(r, quote);
    bool is_equal = string.size == size && memcmp(string.data, word, size) == 0;

    restore_copy(r, quote, tenon_end_of_string(quote));
    return is_equal;
}

static const char *misshapen(const struct reshaper *r, const char *at, const struct tenon_path *path,
                             const char *keyword, const char *message)
{
    if (r->trials == 0)
        tenon_report(r->judgement, TENON_STAGE_STRUCTURE, path, (size_t)(at - r->text), tenon_schema_mismatch,
                     keyword, message);
    return NULL;
}

/* Returns the keyword that the text breaks, or NULL. */
static const char *read_holder(const struct reshaper *r, const char *at, bool has_key,
                               struct reshape_holder *holder)
{
    if (*at != '{')
        return "type";
    for (at = token_at(r, at + 1); *at != '}';) {
        const char *value = value_after(r, tenon_end_of_string(at)), *end = tenon_end_of_value(value, r->end);
        bool is_value = reads_as(r, at, "value", 5);

        if (!is_value && !(has_key && reads_as(r, at, "key", 3)))
            return "additionalProperties";
        if (is_value ? holder->value : holder->key)
            return "duplicate_key";
        if (is_value) {
            holder->value = value;
            holder->value_end = end;
        } else {
            holder->key = value;
        }
        at = past_comma(r, end);
    }
    holder->end = at + 1;
    if (!holder->value || (has_key && !holder->key))
        return "required";
    return has_key && *holder->key != '"' ? "type" : NULL;
}

/* NULL if no class takes the key, or the object is raw. */
static const struct tenon_type *entry_type_for(const struct tenon_type *type, struct tenon_string key)
{
    for (uint32_t i = 0; type->storage == TENON_STORE_OBJECT && i < type->object->class_count; i++) {
        const struct tenon_key_class *key_class = &type->object->classes[i];

        if (!key_class->pattern || tenon_pattern_matches(key_class->pattern, key.data, key.size))
            return key_class->type;
    }
    return NULL;
}

/* Only a key that follows its value, and is too long for the room before it, moves the value. */
static void join_pair(const struct reshaper *r, const char *start, const struct reshape_holder *pair)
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
    static const char expected[] = "expected a list of {\"key\": a string, \"value\": its value}";

    if (*at != '[')
        return misshapen(r, at, path, "type", expected);
    *copy_at(r, at) = '{';
    for (at = token_at(r, at + 1); *at != ']';) {
        struct reshape_holder pair = {NULL, NULL, NULL, NULL};
        const char *broken = read_holder(r, at, true, &pair);

        if (broken)
            return misshapen(r, at, path, broken, expected);

        struct tenon_string key = borrow_string(r, pair.key);
        struct tenon_path step = {path, key.data, key.size, true};

        if (!reshape_value(r, entry_type_for(type, key), pair.value, &step))
            return NULL;
        join_pair(r, at, &pair);
        at = past_comma(r, pair.end);
    }
    *copy_at(r, at) = '}';
    return at + 1;
}

/* A route that reshapes asks for every member, so the key's position is likely to be its index. */
static uint32_t index_of_member(const struct tenon_object_rules *rules, struct tenon_string key,
                                size_t position)
{
    if (position < rules->member_count && rules->members[position].key.size == key.size &&
        tenon_same_bytes(key.data, rules->members[position].key.data, key.size))
        return (uint32_t)position;
    return tenon_search_strings(rules->members, rules->member_order, rules->member_count,
                                sizeof *rules->members, key);
}

static const struct tenon_key_alias *alias_named(const struct tenon_object_rules *rules,
                                                 struct tenon_string key)
{
    uint32_t index =
        tenon_search_strings(rules->aliases, NULL, rules->alias_count, sizeof *rules->aliases, key);

    return index < rules->alias_count ? &rules->aliases[index] : NULL;
}

static void undo_alias(const struct reshaper *r, const char *quote, const struct tenon_key_alias *alias)
{
    blank_copy(r, quote, tenon_end_of_string(quote));
    memcpy(copy_at(r, quote), alias->quoted_key.data, alias->quoted_key.size);
}

/* The engine never sees a member that was blanked, so its repeats are caught here. */
static const char *reshape_member(struct reshaper *r, const struct tenon_type *type, const char *quote,
                                  size_t position, const struct tenon_path *path, unsigned char *seen)
{
    const struct tenon_object_rules *rules = type->object;
    struct tenon_string key = borrow_string(r, quote);
    bool is_decoded = key.data != quote + 1;
    const char *value = value_after(r, is_decoded ? tenon_end_of_string(quote) : key.data + key.size + 1),
               *end;
    const struct tenon_key_alias *alias = type == r->aliased ? alias_named(rules, key) : NULL;
    uint32_t index = alias ? alias->member : index_of_member(rules, key, position);
    const struct tenon_member *member = index < rules->member_count ? &rules->members[index] : NULL;
    struct tenon_string name = member ? member->key : key;
    struct tenon_path step = {path, name.data, name.size, !member};
    unsigned char bit = (unsigned char)(1u << index % 8);

    if (member && (r->shapes & TENON_SHAPE_NULLS) && tenon_null_is_absence(member)) {
        if (seen[index / 8] & bit)
            return misshapen(r, quote, &step, "duplicate_key", "expected each key only once");
        seen[index / 8] |= bit;
        if (*value == 'n') {
            blank_copy(r, quote, value + 4);
            return value + 4;
        }
    }
    end = reshape_value(r, member ? member->type : entry_type_for(type, key), value, &step);
    if (is_decoded)
        restore_copy(r, quote, value);
    if (alias)
        undo_alias(r, quote, alias);
    return end;
}

/* The key of a member that the dialect adds to this record, or NULL. */
static const char *added_key(const struct reshaper *r, const struct tenon_type *type)
{
    if ((r->shapes & TENON_SHAPE_SPILL) && type->object->min_count && tenon_spills(type))
        return TENON_SPILL_KEY;
    return (r->shapes & TENON_SHAPE_FILLER) && tenon_needs_filler(type) ? TENON_FILLER_KEY : NULL;
}

/* A filler leaves nothing, and a spill its entries. */
static const char *reshape_added(struct reshaper *r, const struct tenon_type *type, const char *quote,
                                 const struct tenon_path *path)
{
    const char *value = value_after(r, tenon_end_of_string(quote)), *end;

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
    const char *gap = at + 1, *added = added_key(r, type);
    size_t position = 0;
    bool has_kept = false;

    for (at = token_at(r, gap); *at != '}'; at = past_comma(r, gap)) {
        bool is_added = added && reads_as(r, at, added, strlen(added));
        const char *end =
            is_added ? reshape_added(r, type, at, path) : reshape_member(r, type, at, position++, path, seen);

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

    for (at = token_at(r, at + 1); *at != ']'; at = past_comma(r, at), step.size++) {
        at = reshape_value(r, step.size < rules->prefix_count ? rules->prefix[step.size].type : rules->items,
                           at, &step);
        if (!at)
            return NULL;
    }
    return at + 1;
}

/* NULL if the object has no tag that names a branch. */
static const struct tenon_type *branch_by_tag(const struct reshaper *r, const struct tenon_choice *choice,
                                              const char *at)
{
    for (at = token_at(r, at + 1); *at != '}';) {
        const char *value = value_after(r, tenon_end_of_string(at)), *end = tenon_end_of_value(value, r->end);

        if (*value == '"' && reads_as(r, at, choice->discriminator.data, choice->discriminator.size)) {
            uint32_t index = tenon_search_strings(choice->tags, NULL, choice->tag_count, sizeof *choice->tags,
                                                  borrow_string(r, value));

            restore_copy(r, value, end);
            return index < choice->tag_count ? choice->branches[choice->tags[index].branch].type : NULL;
        }
        at = past_comma(r, end);
    }
    return NULL;
}

/* The JSON types that text opening with this bracket can have once it is reshaped as the type. */
static uint32_t reshaped_types(const struct reshaper *r, const struct tenon_type *type, char bracket)
{
    uint32_t types = 0;

    if (bracket == '{' || ((r->shapes & TENON_SHAPE_PAIRS) && tenon_is_paired(type)))
        return type->json_types & TENON_JSON_OBJECT;
    if (type->storage != TENON_STORE_UNION)
        return type->json_types & TENON_JSON_ARRAY;
    for (uint32_t i = 0; i < type->choice->branch_count; i++)
        types |= reshaped_types(r, type->choice->branches[i].type, bracket);
    return types;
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
        if (!reshaped_types(r, choice->branches[i].type, *at))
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
    if ((r->trials > 0 && best != TENON_FIT_SHAPE) || !reshape_value(r, nearest, at, path))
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
    const struct tenon_type *branch =
        *at == '{' && choice->discriminator.data ? branch_by_tag(r, choice, at) : NULL;
    uint32_t types = reshaped_types(r, type, *at), rivals = 0;

    if (branch)
        return reshape_value(r, branch, at, path);
    for (uint32_t i = 0; i < choice->branch_count; i++) {
        if (choice->branches[i].type->json_types & types) {
            branch = choice->branches[i].type;
            rivals++;
        }
    }
    return rivals > 1 ? reshape_by_trial(r, type, at, path) : reshape_value(r, branch, at, path);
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
    if ((r->shapes & TENON_SHAPE_PAIRS) && tenon_is_paired(type))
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

bool tenon_reshape(struct tenon_judgement *judgement, const char *text, size_t size, char *canonical)
{
    struct reshaper r = {
        judgement, text, text + size, canonical, tenon_route_shapes(judgement->parser->route), 0, 0, NULL};
    const struct tenon_type *root = judgement->definition->root;
    const char *at = token_at(&r, text);

    if (judgement->definition->edition == TENON_EDITION_1)
        r.shapes &= TENON_SHAPE_NULLS | TENON_SHAPE_WRAPPER | TENON_SHAPE_PAIRS;
    if (r.shapes & TENON_SHAPE_ALIASES)
        r.aliased = tenon_bare_root(root);
    memcpy(canonical, text, size);
    if ((r.shapes & TENON_SHAPE_WRAPPER) && !tenon_bare_root(root)) {
        struct reshape_holder wrapper = {NULL, NULL, NULL, NULL};
        const char *broken = read_holder(&r, at, false, &wrapper);

        if (broken) {
            misshapen(&r, at, NULL, broken, "expected the answer inside {\"value\": ...}, with no other key");
            return false;
        }
        blank_copy(&r, text, wrapper.value);
        blank_copy(&r, wrapper.value_end, r.end);
        at = wrapper.value;
    }
    return reshape_value(&r, root, at, NULL) != NULL;
}
