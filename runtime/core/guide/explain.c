#include "guide/explain.h"

#include "engine/trial.h"
#include "engine/violation.h"
#include "guide/consult.h"
#include "guide/level.h"
#include "guide/trace.h"
#include "guide/watch.h"
#include "rules/select.h"
#include "json/sort.h"

struct explanation {
    const struct tenon_guide *guide;
    struct tenon_walk walk;               /* reads nothing: it is how the engine's violations are reported */
    const struct tenon_type *asked;       /* of the value, by its holder */
    const struct tenon_open_value *value; /* the innermost, or the outermost that is undecided */
};

static struct tenon_spot spot_in_text(const struct explanation *e, uint32_t offset,
                                      const struct tenon_path *path)
{
    return tenon_spot_at(e->guide->course->text + offset, path);
}

static struct tenon_spot spot_of_value(const struct explanation *e)
{
    return spot_in_text(e, e->value->level->start, e->value->path);
}

static struct tenon_spot spot_of_child(const struct explanation *e)
{
    return spot_in_text(e, e->guide->size - 1, e->value->child_path);
}

static bool is_in_tag(const struct explanation *e, const struct tenon_choice *choice)
{
    struct tenon_span key = e->value->level->key;
    struct tenon_string spelt = {e->guide->course->text + key.start + 1, key.end - key.start - 2};

    return choice->tag_count && key.end && tenon_compare_strings(spelt, choice->discriminator) == 0;
}

/* The value fits no branch of the union that its holder asks for. */
static void explain_choice(struct explanation *e)
{
    const struct tenon_type *type = e->asked;
    struct tenon_spot spot = spot_of_value(e);

    if (type->storage == TENON_STORE_NULLABLE)
        type = type->choice->branches[0].type;
    if (type->storage == TENON_STORE_UNION && is_in_tag(e, type->choice)) {
        struct tenon_path tag = {spot.path, type->choice->discriminator.data,
                                 type->choice->discriminator.size, false};

        tenon_mismatch(&e->walk, tenon_spot_at(spot.at, &tag), type->choice->keyword,
                       type->choice->expected_tags);
    } else {
        tenon_mismatch(&e->walk, spot, type->choice ? type->choice->keyword : "type",
                       TENON_NO_BRANCH_MESSAGE);
    }
}

/* The engine says what is wrong with a whole value. */
static void explain_closed(struct explanation *e)
{
    const struct tenon_level *level = e->value->level;
    struct tenon_parser *parser = e->walk.judgement->parser;
    bool is_number = tenon_json_types_of(level->opener) == TENON_JSON_NUMBER;
    struct tenon_span span = {level->start, e->guide->size - is_number};
    struct tenon_member member = tenon_lone_member(e->asked);

    tenon_walk_span(e->walk.judgement, tenon_text_in(e->guide, span), &member, NULL, e->value->path);
    for (size_t i = 0; i < parser->violation_count; i++)
        ((struct tenon_violation *)parser->violations)[i].offset += span.start;
    if (!parser->violation_count)
        explain_choice(e);
}

static void explain_type(struct explanation *e)
{
    const struct tenon_holding *holder = &e->value->reading->as.holder;
    bool is_bracket = e->guide->course->text[e->guide->size - 1] == '{';
    uint32_t null = holder->member && holder->member->flags & TENON_MEMBER_NULLABLE ? TENON_JSON_NULL : 0;

    if (holder->slot == TENON_SLOT_WRAPPER)
        tenon_mismatch(&e->walk, spot_of_child(e), "type", TENON_WRAPPER_MESSAGE);
    else if (holder->slot >= TENON_SLOT_PAIR_KEY ||
             (is_bracket && holder->child->json_types & TENON_JSON_OBJECT))
        tenon_mismatch(&e->walk, spot_of_child(e), "type", TENON_PAIRS_MESSAGE);
    else
        tenon_wrong_type(&e->walk, spot_of_child(e), holder->child, null);
}

static void explain_rule(struct explanation *e)
{
    const struct tenon_reading *reading = e->value->reading;
    struct tenon_rule_run run = {e->walk.judgement, NULL, NULL};

    run.rule = reading->role == TENON_ROLE_LIST
                   ? tenon_limiting_rule(e->guide->course, reading, e->value->level->count)
                   : reading->as.string.rule;
    if (run.rule->kind == TENON_RULE_CITES)
        tenon_report_unknown_id(&run, e->value->path);
    else
        tenon_report_rule(&run, e->value->path,
                          run.rule->kind == TENON_RULE_ALLOWED ? "allowed" : "max_items");
}

/* A key that is under way ends with a NUL, which marks its step as cut. */
static struct tenon_spot spot_of_key(struct explanation *e, struct tenon_path *step)
{
    const struct tenon_guide *guide = e->guide;
    const char *text = guide->course->text;
    bool is_cut = guide->level->is_key;
    struct tenon_span span = guide->level->key;
    struct tenon_string key;

    if (is_cut) {
        span.start = guide->level->start;
        span.end = guide->character + 1;
    } else if (e->value->reading->role == TENON_ROLE_PAIR) {
        return spot_of_child(e);
    } else if (!span.end) {
        return spot_in_text(e, guide->size - 1, e->value->path);
    }
    key = tenon_decode_part(text + span.start, text + span.end - 1, &e->walk.judgement->memory);
    e->walk.judgement->out_of_memory |= !key.data;
    step->parent = e->value->path;
    step->key = key.data;
    step->size = key.size + is_cut;
    step->chosen = true;
    return spot_in_text(e, span.start, step);
}

static void explain_text(struct explanation *e, struct tenon_spot spot)
{
    struct tenon_string nul = {"", 1};

    switch (e->guide->stop) {
    case TENON_STOP_NUL:
        tenon_refuse_nul(&e->walk, spot, nul);
        break;
    case TENON_STOP_CONTROL_CHARACTER:
        tenon_violate(&e->walk, spot, TENON_ROW_OF(CONTROL_CHARACTERS), "");
        break;
    case TENON_STOP_TEXT_SIZE:
        tenon_violate_count(&e->walk, spot, TENON_ROW_OF(MAX_TEXT_BYTES), e->guide->course->max_text_bytes);
        break;
    case TENON_STOP_KEY_NAME:
        tenon_mismatch(&e->walk, spot, "propertyNames", TENON_KEY_NAME_MESSAGE);
        break;
    case TENON_STOP_REPEATED_KEY:
        tenon_mismatch(&e->walk, spot, "duplicate_key", TENON_REPEAT_MESSAGE);
        break;
    default:
        tenon_mismatch(&e->walk, spot, "additionalProperties",
                       "expected only keys that the schema declares, each of them once");
    }
}

static void explain_constraint(struct explanation *e)
{
    const struct tenon_reading *reading = e->value->reading;
    const struct tenon_type *type = reading->type;
    struct tenon_path step;

    switch (e->guide->stop) {
    case TENON_STOP_ITEM:
        tenon_mismatch(&e->walk, spot_of_child(e), "items", TENON_NO_ITEM_MESSAGE);
        break;
    case TENON_STOP_MAX_ITEMS:
        tenon_violate_count(&e->walk, spot_of_value(e), TENON_ROW_OF(MAX_ITEMS), type->array->max_count);
        break;
    case TENON_STOP_MAX_PROPERTIES:
        tenon_violate_count(&e->walk, spot_of_value(e), TENON_ROW_OF(MAX_PROPERTIES),
                            type->object->max_count);
        break;
    case TENON_STOP_MAX_LENGTH:
        tenon_violate_count(&e->walk, spot_of_value(e), TENON_ROW_OF(MAX_LENGTH), type->string->max_length);
        break;
    case TENON_STOP_PATTERN:
        tenon_violate(&e->walk, spot_of_value(e), TENON_ROW_OF(PATTERN), reading->as.string.pattern->source);
        break;
    case TENON_STOP_ENUM:
        tenon_mismatch(&e->walk, spot_of_value(e), type->allowed->keyword, type->allowed->expected);
        break;
    default:
        explain_text(e, reading->role == TENON_ROLE_SCALAR ? spot_of_value(e) : spot_of_key(e, &step));
    }
}

/* The message if the stop is about the keys of a dialect's holder, or NULL. */
static const char *broken_holder(const struct explanation *e)
{
    const struct tenon_guide *guide = e->guide;
    enum tenon_role role = (enum tenon_role)e->value->reading->role;

    if (guide->stop == TENON_STOP_TYPE || (role != TENON_ROLE_WRAPPER && role != TENON_ROLE_PAIR))
        return NULL;
    /* Just after the string that a pair has as its key, it is that which is at fault. */
    if (!guide->level->is_key && guide->level->last.end == guide->size && guide->level->count)
        return NULL;
    return role == TENON_ROLE_PAIR ? TENON_PAIRS_MESSAGE : TENON_WRAPPER_MESSAGE;
}

static void explain_decided(struct explanation *e)
{
    enum tenon_stop stop = (enum tenon_stop)e->guide->stop;
    const char *holder = broken_holder(e);

    if (holder)
        tenon_mismatch(&e->walk, spot_of_value(e),
                       stop == TENON_STOP_CLOSED ? "required" : "additionalProperties", holder);
    else if (stop == TENON_STOP_CLOSED)
        explain_closed(e);
    else if (stop == TENON_STOP_TYPE)
        explain_type(e);
    else if (stop == TENON_STOP_RULE)
        explain_rule(e);
    else
        explain_constraint(e);
}

void tenon_explain_stop(const struct tenon_guide *guide, struct tenon_judgement *judgement)
{
    struct explanation e;
    bool is_dialects = false; /* the value is a holder that the dialect adds */

    memset(&e, 0, sizeof e);
    e.guide = guide;
    e.walk.judgement = judgement;
    e.walk.start = guide->course->text;
    if (!(e.value = tenon_trace(guide, &judgement->memory))) {
        judgement->out_of_memory = true;
        return;
    }
    for (e.asked = judgement->definition->root; e.value->reading && e.value->inner;
         e.value = e.value->inner) {
        e.asked = e.value->reading->as.holder.child;
        is_dialects = e.value->reading->as.holder.slot >= TENON_SLOT_WRAPPER;
    }
    if (e.value->reading)
        explain_decided(&e);
    else if (guide->stop == TENON_STOP_CLOSED && !e.value->inner && !is_dialects)
        explain_closed(&e);
    else
        explain_choice(&e);
}
