#include "move.h"

#include "ahead.h"
#include "closing.h"
#include "guide/steering.h"
#include "next.h"
#include "number.h"
#include "rest.h"

#define MOST_SEARCH_STEPS 1500

static bool step_guide(struct cursor *cursor)
{
    struct tenon_guide *guide = &cursor->guide;
    bool goes_on;

    guide->work = 0; /* so that a move does not depend on the moves before it */
    goes_on = tenon_guide_step(guide, guide->size + 1);
    cursor->ground->has_asked_engine |= guide->work > 0;
    return goes_on;
}

static struct tenon_string number_so_far(const struct cursor *cursor)
{
    const struct tenon_guide *guide = &cursor->guide;

    return (struct tenon_string){guide->course->text + guide->level->start,
                                 guide->size - guide->level->start};
}

static struct number_task task_of(const struct cursor *cursor, const struct tenon_reading *reading)
{
    return (struct number_task){cursor, reading->type, tenon_scalar_site(cursor, reading)};
}

/* That the limit leaves to the number. */
static uint32_t bytes_for_number(const struct cursor *cursor, const struct tenon_reading *reading)
{
    return bytes_left(cursor) - least_of(tenon_bytes_after_scalar(cursor, reading), bytes_left(cursor));
}

static enum tenon_stop can_end_number(struct tenon_guide *guide, struct tenon_reading *reading,
                                      const void *argument)
{
    const struct cursor *cursor = argument;
    struct number_task task = task_of(cursor, reading);
    uint32_t after = tenon_bytes_after_scalar(cursor, reading);

    (void)guide;
    return after <= least_of(bytes_left(cursor), NEVER - 1) &&
                   tenon_number_can_end(&task, number_so_far(cursor), bytes_left(cursor) - after)
               ? TENON_GOES_ON
               : TENON_STOP_CLOSED;
}

uint32_t tenon_digits_left(const struct cursor *cursor)
{
    const struct tenon_reading *reading;
    struct number_task task;

    if (cursor->guide.mode != TENON_IN_INTEGER && cursor->guide.mode != TENON_IN_FRACTION)
        return 0;
    reading = tenon_first_reading(cursor->guide.level, cursor->guide.level->live);
    task = task_of(cursor, reading);
    return tenon_free_digits(&task, number_so_far(cursor), bytes_for_number(cursor, reading));
}

/* Without rules, and far from the limit, what could be finished before a value still can. */
static bool minds_every_byte(const struct cursor *cursor)
{
    return cursor->ground->trail_count || is_near_limit(cursor);
}

static bool after_value(struct cursor *cursor)
{
    return tenon_learn_value(cursor) &&
           (!minds_every_byte(cursor) || !cursor->guide.level->outer || tenon_sift_holders(cursor));
}

static bool can_finish_literal(const struct cursor *cursor)
{
    const char *rest = tenon_rest_of_literal(cursor);
    struct cursor trial = branch_of(cursor);

    return tenon_move_through(&trial, (struct tenon_string){rest, strlen(rest)});
}

static bool move_in_string(struct cursor *cursor, char byte)
{
    bool is_key = cursor->guide.level->is_key;

    if (byte != '"' || cursor->guide.mode == TENON_IN_CHARACTER)
        return tenon_extend_strands(cursor) && step_guide(cursor);
    if (!tenon_close_strands(cursor) || !step_guide(cursor))
        return false;
    return is_key ? tenon_learn_key(cursor) && tenon_sift_holders(cursor) : after_value(cursor);
}

static bool move_over_space(struct cursor *cursor)
{
    if (!spaces_left(cursor))
        return false;
    cursor->spaces++;
    cursor->guide.size++;
    if (cursor->spare_bytes) {
        cursor->spare_bytes--;
        return true;
    }
    if (!cursor->guide.level->outer)
        return tenon_guide_is_done(&cursor->guide) || tenon_sift_holders(cursor);
    return !is_near_limit(cursor) || tenon_sift_holders(cursor);
}

static bool move_between_values(struct cursor *cursor, char byte)
{
    if (tenon_is_space(byte))
        return move_over_space(cursor);
    cursor->spaces = cursor->spare_bytes = 0;
    if (!step_guide(cursor))
        return false;
    if (cursor->ground->trail_count && cursor->guide.mode > TENON_AT_COMMA)
        tenon_enter_scalar(cursor);
    if (cursor->guide.mode == TENON_IN_STRING)
        return tenon_open_strands(cursor);
    if (cursor->guide.mode == TENON_IN_LITERAL)
        return can_finish_literal(cursor);
    if (is_in_number(cursor))
        return tenon_sift(&cursor->guide, can_end_number, cursor);
    if (cursor->guide.mode == TENON_AT_COMMA)
        return after_value(cursor);
    return byte == ':' || tenon_sift_holders(cursor);
}

static bool move_in_scalar(struct cursor *cursor, char byte)
{
    bool was_number = is_in_number(cursor);

    if (!step_guide(cursor))
        return false;
    if (cursor->guide.mode != TENON_AT_COMMA)
        return !was_number || tenon_sift(&cursor->guide, can_end_number, cursor);
    return after_value(cursor) && (!was_number || move_between_values(cursor, byte));
}

static bool has_choices_to_spare(const struct cursor *cursor, uint32_t list)
{
    const struct tenon_level *level = cursor->guide.level;

    if (is_in_string(cursor))
        return tenon_open_readings(cursor) != 0;
    return is_in_number(cursor) || (cursor->guide.mode == TENON_AT_COMMA && level->start + 1 <= list);
}

/* Whether the list's item can close, or reach a number or a free string. In doubt, it can. */
static bool search(const struct cursor *cursor, uint32_t list, uint32_t end)
{
    struct ground *ground = cursor->ground;
    struct byte_set next;

    if (has_choices_to_spare(cursor, list) || cursor->guide.size >= end)
        return true;
    next = tenon_next_bytes(cursor, GUESS_SIMPLE);
    for (size_t word = 0; word < 8; word++) {
        for (uint32_t left = next.words[word]; left; left &= left - 1) {
            struct cursor trial = branch_of(cursor);

            if (ground->search_steps == 1)
                return true;
            ground->search_steps--;
            if (tenon_move(&trial, (char)(32 * word + tenon_lowest_bit(left))) && search(&trial, list, end))
                return true;
        }
    }
    return false;
}

/* Under uniqueItems, an item that is made of choices from lists may have none left that is new. */
static bool can_differ(struct cursor *cursor)
{
    struct ground *ground = cursor->ground;
    uint32_t list = cursor->unique_list, words = 0;
    bool is_found;

    if (ground->search_steps || has_choices_to_spare(cursor, list))
        return true;
    if (cursor->guide.mode == TENON_IN_STRING) {
        tenon_any_word_ahead(cursor, tenon_count_word, &words);
        if (words == cursor->searched_words)
            return true;
        cursor->searched_words = words;
    }
    ground->search_steps = MOST_SEARCH_STEPS;
    is_found = search(cursor, list, cursor->guide.size + LOOKAHEAD / 2);
    ground->search_steps = 0;
    return is_found;
}

/* Searching is too dear for every length of a run of white space, so from 2 on, the longest stands for all.
 */
static bool can_differ_after_space(struct cursor *cursor)
{
    struct cursor padded;

    if (cursor->spaces > 2 || !is_near_limit(cursor) || has_choices_to_spare(cursor, cursor->unique_list))
        return true;
    if (cursor->spaces == 1)
        return can_differ(cursor);
    padded = branch_of(cursor);
    while (spaces_left(&padded))
        if (!tenon_move(&padded, ' '))
            return false;
    return can_differ(&padded);
}

bool tenon_move(struct cursor *cursor, char byte)
{
    struct tenon_guide *guide = &cursor->guide;
    bool goes_on;

    if (!bytes_left(cursor))
        return false;
    guide->course->text[guide->size] = byte;
    if (guide->mode <= TENON_AT_COMMA)
        goes_on = move_between_values(cursor, byte);
    else
        goes_on = is_in_string(cursor) ? move_in_string(cursor, byte) : move_in_scalar(cursor, byte);
    cursor->ground->lacks_memory |= guide->stop == TENON_STOP_MEMORY;
    return goes_on &&
           (!cursor->unique_list || (cursor->spaces ? can_differ_after_space : can_differ)(cursor));
}

bool tenon_move_through(struct cursor *cursor, struct tenon_string text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!tenon_move(cursor, text.data[i]))
            return false;
    return true;
}

bool tenon_may_end(const struct cursor *cursor)
{
    bool is_lone_number = is_in_number(cursor) && !cursor->guide.level->outer->outer;

    return (is_lone_number || tenon_guide_is_done(&cursor->guide)) && tenon_engine_accepts_all(cursor);
}
