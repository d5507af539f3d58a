/* JSON's grammar, a byte at a time. */
#include "guide/guide.h"

#include "engine/walk.h"
#include "guide/holder.h"
#include "guide/key.h"
#include "guide/opening.h"
#include "guide/spelling.h"
#include "guide/watch.h"
#include "tenon/gen/shape.h"

static void set_course(struct tenon_course *course)
{
    uint32_t depth = course->definition->max_depth;

    course->shapes = tenon_answer_shapes(course->definition, course->parser->route);
    course->max_depth = course->shapes ? TENON_DEEPEST_IN_A_DIALECT(depth) : depth;
    course->max_text_bytes = tenon_text_limit(course->definition, course->parser);
}

bool tenon_guide_start(struct tenon_guide *guide, struct tenon_course *course, unsigned char *ceiling)
{
    struct tenon_memory memory = {course->floor, ceiling};
    struct tenon_level *level = (struct tenon_level *)tenon_scratch(&memory, sizeof *level);
    const struct tenon_type *root = course->definition->root;
    struct tenon_reading *document;

    set_course(course);
    memset(guide, 0, sizeof *guide);
    guide->course = course;
    guide->frozen = ceiling;
    if (!level)
        return tenon_halt(guide, TENON_STOP_MEMORY);
    guide->level = (struct tenon_level *)memset(level, 0, sizeof *level);
    if (!(document = tenon_add_reading(guide, level, root, TENON_ROLE_DOCUMENT, 0)))
        return tenon_halt(guide, TENON_STOP_MEMORY);
    document->watches = tenon_root_watches(course);
    document->as.holder.child = root;
    if (tenon_comes_wrapped(course->shapes, root))
        document->as.holder.slot = TENON_SLOT_WRAPPER;
    return true;
}

static bool move_to(struct tenon_guide *guide, enum tenon_mode mode)
{
    guide->mode = (uint8_t)mode;
    return true;
}

static bool move_if(struct tenon_guide *guide, bool is_right, enum tenon_mode mode)
{
    return is_right ? move_to(guide, mode) : tenon_halt(guide, TENON_STOP_TEXT);
}

/* TENON_STOPPED if no value starts that way. */
static enum tenon_mode mode_after_opener(char byte)
{
    if (tenon_is_digit(byte))
        return byte == '0' ? TENON_AFTER_ZERO : TENON_IN_INTEGER;
    switch (byte) {
    case '"':
        return TENON_IN_STRING;
    case '{':
        return TENON_AT_FIRST_KEY;
    case '[':
        return TENON_AT_FIRST_ITEM;
    case '-':
        return TENON_AFTER_MINUS;
    default:
        return byte == 't' || byte == 'f' || byte == 'n' ? TENON_IN_LITERAL : TENON_STOPPED;
    }
}

static bool take_opener(struct tenon_guide *guide, char byte)
{
    enum tenon_mode mode = mode_after_opener(byte);

    if (mode == TENON_STOPPED)
        return tenon_halt(guide, TENON_STOP_TEXT);
    if (guide->mode == TENON_AT_FIRST_ITEM && !tenon_sift(guide, tenon_expect_item, NULL))
        return false;
    return tenon_push_value(guide) &&
           (mode == TENON_IN_STRING ? tenon_begin_string(guide) : move_to(guide, mode));
}

static bool take_key_quote(struct tenon_guide *guide, char byte)
{
    if (byte != '"')
        return tenon_halt(guide, TENON_STOP_TEXT);
    return (guide->mode == TENON_AT_KEY || tenon_sift(guide, tenon_expect_key, NULL)) &&
           tenon_open_key(guide);
}

static bool take_separator(struct tenon_guide *guide, char byte)
{
    struct tenon_level *level = guide->level;

    if (!level->outer || (byte != ',' && byte != (level->opener == '{' ? '}' : ']')))
        return tenon_halt(guide, TENON_STOP_TEXT);
    if (byte != ',')
        return tenon_pop_value(guide, guide->size);
    level->key.start = level->key.end = 0;
    if (level->opener == '{')
        return tenon_sift(guide, tenon_expect_key, NULL) && move_to(guide, TENON_AT_KEY);
    return tenon_sift(guide, tenon_expect_item, NULL) && move_to(guide, TENON_AT_VALUE);
}

static bool take_between_tokens(struct tenon_guide *guide, char byte)
{
    if (tenon_is_space(byte))
        return true;
    switch (guide->mode) {
    case TENON_AT_FIRST_ITEM:
        return byte == ']' ? tenon_pop_value(guide, guide->size) : take_opener(guide, byte);
    case TENON_AT_FIRST_KEY:
        return byte == '}' ? tenon_pop_value(guide, guide->size) : take_key_quote(guide, byte);
    case TENON_AT_VALUE:
        return take_opener(guide, byte);
    case TENON_AT_KEY:
        return take_key_quote(guide, byte);
    case TENON_AT_COLON:
        return move_if(guide, byte == ':', TENON_AT_VALUE);
    default:
        return take_separator(guide, byte);
    }
}

static bool take_in_literal(struct tenon_guide *guide, char byte)
{
    char first = guide->level->opener;
    const char *next = (first == 't'   ? "true"
                        : first == 'f' ? "false"
                                       : "null") +
                       (guide->size - 1 - guide->level->start);

    if (byte != *next)
        return tenon_halt(guide, TENON_STOP_TEXT);
    return next[1] || tenon_pop_value(guide, guide->size);
}

/* Where the number could end. Any byte that cannot follow a value is a fault of syntax, and says nothing of
 * it. */
static bool take_after_digit(struct tenon_guide *guide, char byte)
{
    enum tenon_mode mode = (enum tenon_mode)guide->mode;

    if (tenon_is_digit(byte))
        return move_if(guide, mode != TENON_AFTER_ZERO, mode);
    if (byte == '.')
        return move_if(guide, mode <= TENON_IN_INTEGER, TENON_AFTER_POINT);
    if (tenon_is_exponent(byte))
        return move_if(guide, mode != TENON_IN_EXPONENT, TENON_AFTER_E);
    if (!tenon_may_follow_value(byte))
        return tenon_halt(guide, TENON_STOP_TEXT);
    if (!tenon_pop_value(guide, guide->size - 1))
        return false;
    guide->size--; /* the next step takes it */
    return true;
}

static bool take_in_number(struct tenon_guide *guide, char byte)
{
    switch (guide->mode) {
    case TENON_AFTER_MINUS:
        return move_if(guide, tenon_is_digit(byte), byte == '0' ? TENON_AFTER_ZERO : TENON_IN_INTEGER);
    case TENON_AFTER_POINT:
        return move_if(guide, tenon_is_digit(byte), TENON_IN_FRACTION);
    case TENON_AFTER_E:
        if (byte == '+' || byte == '-')
            return move_to(guide, TENON_AFTER_E_SIGN);
        return move_if(guide, tenon_is_digit(byte), TENON_IN_EXPONENT);
    case TENON_AFTER_E_SIGN:
        return move_if(guide, tenon_is_digit(byte), TENON_IN_EXPONENT);
    default:
        return take_after_digit(guide, byte);
    }
}

static bool take_in_string(struct tenon_guide *guide, char byte)
{
    if (byte != '"')
        return tenon_spell(guide);
    if (guide->level->is_key)
        return tenon_close_key(guide);
    return tenon_end_string(guide) && tenon_pop_value(guide, guide->size);
}

/* False if the next byte is none that all readings take. */
static bool pass_free_text(struct tenon_guide *guide, uint32_t end)
{
    const char *text = guide->course->text;
    uint32_t last = end < guide->free_end ? end : guide->free_end, stop;

    if (guide->size >= last)
        return false;
    if ((stop = (uint32_t)(tenon_plain_end(text + guide->size, text + last) - text)) == guide->size)
        return false;
    guide->character = guide->size = stop < last ? stop : last;
    return true;
}

bool tenon_guide_step(struct tenon_guide *guide, uint32_t end)
{
    char byte = guide->course->text[guide->size];

    if (guide->mode == TENON_IN_STRING && pass_free_text(guide, end))
        return true;
    if (guide->mode == TENON_STOPPED || !tenon_own_level(guide))
        return false;
    guide->size++;
    if (guide->mode <= TENON_AT_COMMA)
        return take_between_tokens(guide, byte);
    if (guide->mode == TENON_IN_STRING)
        return take_in_string(guide, byte);
    if (guide->mode == TENON_IN_CHARACTER)
        return tenon_spell(guide);
    return guide->mode == TENON_IN_LITERAL ? take_in_literal(guide, byte) : take_in_number(guide, byte);
}

bool tenon_guide_follow(struct tenon_guide *guide, uint32_t end)
{
    while (guide->size < end)
        if (!tenon_guide_step(guide, end))
            return false;
    return guide->mode != TENON_STOPPED;
}
