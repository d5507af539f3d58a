#include "engine/wrapper.h"

#include "engine/payload.h"
#include "engine/reshape.h"
#include "json/text.h"

static bool is_wrapped(const struct tenon_walk *walk)
{
    return tenon_comes_wrapped(walk->shapes, walk->judgement->definition->root);
}

char *tenon_open_answer(struct tenon_walk *walk)
{
    char *at = tenon_skip_space(walk->reader.text);

    return is_wrapped(walk) ? tenon_value_of_next(&walk->reader, at, '{', TENON_HOLDER_KEY(TENON_WRAPPER_KEY))
                            : at;
}

bool tenon_close_answer(struct tenon_walk *walk, char *at)
{
    return tenon_ends_text(&walk->reader, is_wrapped(walk) ? tenon_past_brace(at) : at);
}

const char *tenon_read_holder(const char *at, const char *text_end, bool has_key, struct tenon_holder *holder)
{
    if (*at != '{')
        return "type";
    for (at = tenon_next_element(at + 1, text_end); *at != '}';) {
        const char *value = tenon_value_of_key(at, text_end), *end = tenon_end_of_value(value, text_end);
        bool is_value = tenon_reads_as(at, TENON_PAIR_VALUE, sizeof TENON_PAIR_VALUE - 1);

        if (!is_value && !(has_key && tenon_reads_as(at, TENON_PAIR_KEY, sizeof TENON_PAIR_KEY - 1)))
            return "additionalProperties";
        if (is_value ? holder->value : holder->key)
            return "duplicate_key";
        if (is_value) {
            holder->value = value;
            holder->value_end = end;
        } else {
            holder->key = value;
        }
        at = tenon_next_element(end, text_end);
    }
    holder->end = at + 1;
    if (!holder->value || (has_key && !holder->key))
        return "required";
    return has_key && *holder->key != '"' ? "type" : NULL;
}

const char *tenon_unwrap(struct tenon_judgement *judgement, const char *text, size_t size, char *canonical)
{
    const struct tenon_definition *definition = judgement->definition;
    const char *at = tenon_end_of_space(text, text + size), *broken;
    struct tenon_holder wrapper = {NULL, NULL, NULL, NULL};

    memcpy(canonical, text, size);
    if (!tenon_comes_wrapped(tenon_answer_shapes(definition, judgement->parser->route), definition->root))
        return at;
    if ((broken = tenon_read_holder(at, text + size, false, &wrapper))) {
        tenon_report(judgement, TENON_STAGE_STRUCTURE, NULL, (size_t)(at - text), tenon_schema_mismatch,
                     broken, TENON_WRAPPER_MESSAGE);
        return NULL;
    }
    memset(canonical, ' ', (size_t)(wrapper.value - text));
    memset(canonical + (wrapper.value_end - text), ' ', (size_t)(text + size - wrapper.value_end));
    return wrapper.value;
}

/*
 * Reads a dialect's text where it stands, and returns whether that settled the verdict. Limits and a second
 * reading of rounded numbers hold for the canonical text, so they settle nothing; the walk is then fresh
 * again.
 */
static bool settle_in_place(struct tenon_walk *walk, void *out)
{
    const struct tenon_definition *definition = walk->judgement->definition;
    uint64_t spent = walk->judgement->work.spent;
    char *at = tenon_open_answer(walk);
    bool has_ended =
        at && tenon_close_answer(walk, tenon_walk_other_value(walk, at, NULL, definition->root,
                                                              tenon_root_place(definition, out)));
    bool is_settled = has_ended ? walk->rounding == TENON_ROUNDING_NONE || walk->violations
                                : walk->reader.expected && !walk->reader.too_deep;

    if (is_settled && !walk->judgement->out_of_memory)
        return true;
    tenon_abandon_walk(walk, spent);
    return false;
}

/* Takes a walk that is fresh on a dialect's text, and starts it again on the rewritten text. */
static bool undo_shapes(struct tenon_walk *walk)
{
    struct tenon_judgement *judgement = walk->judgement;
    const struct tenon_reshaper *reshaper = judgement->definition->reshaper;
    unsigned shapes_left = walk->shapes & reshaper->shapes_left;
    size_t size = walk->reader.size;
    char *canonical;

    walk->reader.depth_left = (size_t)TENON_DIALECT_DEPTH(judgement->definition->max_depth);
    if (walk->reader.expected || !tenon_skip_text(&walk->reader))
        return tenon_conclude(walk, walk->reader.input);
    tenon_drop_copy(walk);
    canonical = (char *)tenon_scratch(&judgement->memory, size); /* the copy was larger */
    if (reshaper->rewrite(judgement, walk->reader.input, size, canonical) &&
        tenon_start_walk(walk, judgement, canonical, size)) {
        walk->shapes = shapes_left;
        return true;
    }
    if (judgement->too_complex)
        tenon_report_too_complex(judgement);
    return false;
}

bool tenon_read_answer_by_engine(struct tenon_walk *walk, const char *json, void *out)
{
    if (!walk->reader.expected && !walk->judgement->work.memo && settle_in_place(walk, out))
        return tenon_conclude(walk, json);
    return undo_shapes(walk) && tenon_run_engine(walk, json, out);
}

static bool only_unwrap(struct tenon_judgement *judgement, const char *text, size_t size, char *canonical)
{
    return tenon_unwrap(judgement, text, size, canonical) != NULL;
}

const struct tenon_reshaper tenon_unwrapping_reshaper = {
    tenon_read_answer_by_engine, only_unwrap, TENON_SHAPE_NULLS, NULL, NULL, NULL};
