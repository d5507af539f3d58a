#include "closing.h"

#include "facts.h"
#include "guide/consult.h"
#include "tenon/gen/normal.h"
#include "json/text.h"

#define RECORDED_ROLES \
    (1 << TRAIL_UNIQUE | 1 << TRAIL_REFERENCE | 1 << TRAIL_TARGET | 1 << TRAIL_ID | 1 << TRAIL_LOCATOR)
#define JUDGED_ROLES (RECORDED_ROLES | 1 << TRAIL_ALLOWED)

static bool learn(struct cursor *cursor, struct fact fact)
{
    const struct fact **latest = fact.holder ? &cursor->local_facts : &cursor->facts;
    struct fact *copy = hold(cursor, sizeof *copy);

    if (!copy)
        return false;
    fact.earlier = *latest;
    *copy = fact;
    *latest = copy;
    return true;
}

/* False without memory. */
static bool hold_word(struct cursor *cursor, struct tenon_string text, struct word *word)
{
    struct tenon_memory memory = tenon_spare_memory(&cursor->guide);
    struct tenon_string normal;
    char *copy;

    if (!tenon_normalize(&memory, text.data, text.size, &normal)) {
        cursor->ground->lacks_memory = true;
        return false;
    }
    if (!(copy = hold(cursor, normal.size)))
        return false;
    normal.data = memmove(copy, normal.data, normal.size);
    *word = tenon_word_of_normal(normal);
    return true;
}

static bool hold_last_value(struct cursor *cursor, struct word *word)
{
    const struct tenon_level *level = cursor->guide.level;
    struct tenon_string text = tenon_text_in(&cursor->guide, level->last);
    char buffer[TENON_NUMBER_TEXT_MAX];

    if (*text.data == '-' || tenon_is_digit(*text.data))
        text = tenon_word_as_stored(tenon_first_reading(level, level->live)->as.holder.child,
                                    (struct word){'0', text}, buffer)
                   .text;
    return hold_word(cursor, text, word);
}

static bool is_open_target(const struct cursor *cursor, const struct trail *trail, const struct site *site)
{
    return trail->role == TRAIL_TARGET && site->steps <= trail->fixed_count &&
           !tenon_find_fact(cursor, FACT_FINISHED, trail, 0);
}

/* No more targets can come from a site that has closed, or has been passed over. */
static bool finish_targets(struct cursor *cursor, const struct site *site)
{
    for (uint64_t left = site->trails; left; left &= left - 1) {
        const struct trail *trail = first_trail(cursor->ground, left);

        if (is_open_target(cursor, trail, site) &&
            (tenon_debt_of(cursor, trail).count ||
             !learn(cursor, (struct fact){.kind = FACT_FINISHED, .trail = trail})))
            return false;
    }
    return true;
}

static bool pass_over_members(struct cursor *cursor)
{
    const struct tenon_level *level = cursor->guide.level;
    const struct tenon_holding *holding = &tenon_first_reading(level, level->live)->as.holder;
    struct site site = tenon_level_site(cursor->ground, level);

    for (uint32_t i = 0; site.trails && tenon_is_single(level->live) && i + 1 < holding->next_member; i++) {
        struct site passed =
            tenon_member_site(cursor->ground, &site, NULL, holding->object->members[i].key.data);

        if (!finish_targets(cursor, &passed))
            return false;
    }
    return true;
}

bool tenon_learn_key(struct cursor *cursor)
{
    struct tenon_level *level = cursor->guide.level;
    struct fact key = {.kind = FACT_PEER, .holder = level->start + 1, .offset = level->key.start};
    bool is_other = false;

    for (uint64_t left = level->live; left; left &= left - 1) {
        struct tenon_holding *holding = &tenon_first_reading(level, left)->as.holder;

        /* No key repeats, so the guide need not have the engine compare them. */
        holding->other_count = holding->other_count > 0;
        is_other |= holding->slot == TENON_SLOT_ENTRY;
    }
    return (!is_other || (hold_word(cursor, tenon_text_in(&cursor->guide, level->key), &key.word) &&
                          learn(cursor, key))) &&
           (cursor->ground->any_order || !cursor->ground->trail_count || pass_over_members(cursor));
}

/* 1 + the start of the citation that a trail's value belongs to, or 0 for other trails. */
static uint32_t citation_of(const struct tenon_level *holder, const struct trail *trail)
{
    if (trail->role != TRAIL_ID && trail->role != TRAIL_LOCATOR)
        return 0;
    for (uint32_t steps = trail->step_count; steps > trail->first_count + 1; steps--)
        holder = holder->outer;
    return holder->start + 1;
}

static bool matters_later(const struct cursor *cursor, const struct trail *trail, struct word word)
{
    if (trail->role == TRAIL_REFERENCE)
        return tenon_is_new_debt(cursor, trail, word);
    return trail->role != TRAIL_ID || trail->rule->operand_count > 1;
}

static bool record_value(struct cursor *cursor, const struct site *site, struct word word)
{
    const struct tenon_level *level = cursor->guide.level;

    for (uint64_t left = word.kind == 'n' ? 0 : trails_at(cursor->ground, site, RECORDED_ROLES); left;
         left &= left - 1) {
        const struct trail *trail = first_trail(cursor->ground, left);
        struct fact value = {NULL, FACT_VALUE, trail, citation_of(level, trail), level->last.start,
                             word, {0}};

        if (!matters_later(cursor, trail, word))
            continue;
        if (trail->role == TRAIL_REFERENCE || trail->role == TRAIL_TARGET)
            value.debt = tenon_debt_after(cursor, trail, word);
        if (!learn(cursor, value))
            return false;
    }
    return true;
}

static bool is_holder(struct word word)
{
    return word.kind == '[' || word.kind == '{';
}

static void forget_closed_holder(struct cursor *cursor)
{
    uint32_t start = cursor->guide.level->last.start;

    cursor->local_facts = tenon_facts_outside(cursor, start);
    for (const struct fact *fact = cursor->local_facts; cursor->unique_list > start; fact = fact->earlier) {
        if (!fact || (fact->kind == FACT_PEER && is_holder(fact->word))) {
            cursor->unique_list = fact ? fact->holder : 0;
            return;
        }
    }
}

static bool judge_value(struct cursor *cursor, const struct site *site)
{
    struct tenon_level *level = cursor->guide.level;
    struct fact item = {.kind = FACT_PEER, .holder = level->start + 1, .offset = level->last.start};
    uint64_t unique = 0;

    for (uint64_t left = level->live; left; left &= left - 1)
        unique |= wants_unique_items(tenon_first_reading(level, left)) ? tenon_first_of(left) : 0;
    if (!unique && !trails_at(cursor->ground, site, JUDGED_ROLES))
        return true;
    if (!hold_last_value(cursor, &item.word) || !tenon_site_admits(cursor, site, item.word))
        return false;
    if (unique && !tenon_site_admits(cursor, &(struct site){.peers = item.holder}, item.word))
        level->live &= ~unique; /* no other cursor has seen this level */
    if (unique && is_holder(item.word))
        cursor->unique_list = item.holder;
    return level->live && record_value(cursor, site, item.word) && (!unique || learn(cursor, item));
}

static bool is_empty(struct tenon_string value)
{
    const char *end = value.data + value.size;

    if (*value.data == '[' || *value.data == '{')
        return tenon_end_of_space(value.data + 1, end) == end - 1;
    return *value.data == 'n' || (*value.data == '"' && value.size == 2);
}

static bool names_operand(const struct tenon_rule *rule, const char *quoted_key)
{
    for (size_t i = 0; i < rule->operand_count; i++)
        if (*rule->operands[i] && tenon_reads_as(quoted_key, *rule->operands[i], strlen(*rule->operands[i])))
            return true;
    return false;
}

static bool note_content(struct cursor *cursor, const struct site *holder)
{
    const struct tenon_level *level = cursor->guide.level;

    if (level->opener != '{' || is_empty(tenon_text_in(&cursor->guide, level->last)))
        return true;
    for (uint64_t left = trails_at(cursor->ground, holder, 1 << TRAIL_NOT_ALL_EMPTY); left;
         left &= left - 1) {
        const struct trail *trail = first_trail(cursor->ground, left);

        if (names_operand(trail->rule, cursor->guide.course->text + level->key.start) &&
            !learn(cursor, (struct fact){.kind = FACT_CONTENT, .trail = trail, .holder = level->start + 1}))
            return false;
    }
    return true;
}

/* Whether content is noted for each of its operands. */
static bool has_only_keys_first(const struct tenon_rule *rule)
{
    for (size_t i = 0; i < rule->operand_count; i++)
        if (!*rule->operands[i] || !strcmp(*rule->operands[i], "*"))
            return false;
    return true;
}

/* Whether the value that has just closed is a record that breaks a not_all_empty rule. */
static bool lacks_content(const struct cursor *cursor, const struct site *site)
{
    uint32_t start = cursor->guide.level->last.start;

    for (uint64_t left = trails_at(cursor->ground, site, 1 << TRAIL_NOT_ALL_EMPTY); left; left &= left - 1) {
        const struct trail *trail = first_trail(cursor->ground, left);

        if (cursor->guide.course->text[start] == '{' && has_only_keys_first(trail->rule) &&
            !tenon_find_fact(cursor, FACT_CONTENT, trail, start + 1))
            return true;
    }
    return false;
}

bool tenon_learn_value(struct cursor *cursor)
{
    struct ground *ground = cursor->ground;
    const struct tenon_level *level = cursor->guide.level;
    struct site holder = {0}, site = {0};

    if (ground->trail_count) {
        holder = tenon_level_site(ground, level);
        site = tenon_child_site(ground, level, &holder, true);
    }
    if (lacks_content(cursor, &site))
        return false;
    forget_closed_holder(cursor);
    if (!judge_value(cursor, &site))
        return false;
    if (!level->outer)
        return !ground->rules.count || tenon_engine_accepts_all(cursor);
    return !ground->trail_count || (finish_targets(cursor, &site) && note_content(cursor, &holder));
}

bool tenon_engine_accepts_all(const struct cursor *cursor)
{
    struct ground *ground = cursor->ground;
    struct tenon_memory memory = tenon_spare_memory(&cursor->guide);
    struct tenon_parser parser = ground->parser;
    void *out = tenon_keep(&memory, ground->definition.size);
    enum tenon_status status = TENON_OUT_OF_MEMORY;

    parser.memory = memory.low;
    parser.capacity = (size_t)(memory.high - memory.low);
    if (out)
        status = tenon_parse(&ground->definition, &parser, ground->course.text, cursor->guide.size, out);
    ground->lacks_memory |= status == TENON_OUT_OF_MEMORY;
    ground->has_asked_engine = true;
    return status == TENON_ACCEPTED;
}
