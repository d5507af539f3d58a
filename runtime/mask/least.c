#include "least.h"

#include "engine/walk.h"

#include "number.h"
#include "strand.h"
#include "value/constraints.h"

#define QUOTES 2
#define MOST_EXTRA_BYTES 16 /* that are tried, to get past the words that are taken */

/* A value that is only thought of. */
struct thought {
    const struct cursor *cursor;
    struct site site;
    uint32_t depth_left;
    bool wants_content;
};

static uint32_t least_of_type(const struct thought *t, const struct tenon_type *type);

struct shortest_word {
    const struct thought *thought;
    const struct tenon_type *type;
    uint32_t size;
};

static bool try_string(void *context, struct word word)
{
    struct shortest_word *shortest = context;
    const struct thought *t = shortest->thought;

    if (word.kind != '"' || word.text.size + QUOTES >= shortest->size ||
        (t->wants_content && !word.text.size) ||
        !tenon_admits_word(t->cursor, shortest->type, &t->site, word))
        return false;
    shortest->size = least_of(shortest->size, tenon_size_as_json(word.text) + QUOTES);
    return t->site.trails && !is_near_limit(t->cursor);
}

static uint32_t least_string(const struct thought *t, const struct tenon_type *type,
                             const struct tenon_pattern *pattern)
{
    struct shortest_word shortest = {t, type, NEVER};
    struct strand strand;
    struct spelt spelt;
    struct taken_words taken = {t->cursor, &t->site, NULL};
    uint32_t bytes = 0;
    bool has_taken = false;

    if (tenon_is_listed(t->cursor, type, &t->site)) {
        tenon_any_listed(t->cursor, type, &t->site, try_string, &shortest);
        return shortest.size;
    }
    if (!tenon_make_strand(t->cursor->ground, &strand, type, pattern))
        return NEVER;
    strand.min_length += t->wants_content && !strand.min_length;
    spelt = tenon_begin_spelt(t->cursor->ground, &strand);
    for (size_t i = 0; i < strand.count; i++) {
        uint32_t needed = tenon_bytes_to_match(strand.automata[i], spelt.states[i], &spelt.room);

        bytes = needed > bytes ? needed : bytes;
    }
    if (t->site.peers && !is_near_limit(t->cursor))
        bytes = sum(bytes, PLENTY_OF_CHARACTERS); /* which saves counting them */
    for (spelt.room.bytes = bytes; bytes < NEVER && spelt.room.bytes <= bytes + MOST_EXTRA_BYTES;
         spelt.room.bytes++)
        if (tenon_spelt_can_be_fresh(&taken, &spelt, (struct tenon_string){"", 0}, &has_taken))
            return spelt.room.bytes + QUOTES;
    return NEVER;
}

static uint32_t least_literal(const struct thought *t, const struct tenon_type *type, const char *literal)
{
    struct word word = {*literal, {"", 0}};
    bool is_admitted = type && type->allowed ? tenon_admits_word(t->cursor, type, &t->site, word)
                                             : tenon_site_admits(t->cursor, &t->site, word);

    return is_admitted && !(t->wants_content && *literal == 'n') ? (uint32_t)strlen(literal) : NEVER;
}

static uint32_t least_number(const struct thought *t, const struct tenon_type *type)
{
    struct number_task task = {t->cursor, type, t->site};

    return tenon_bytes_to_end_number(&task, (struct tenon_string){"", 0});
}

static uint32_t least_holder(const struct thought *t, const struct tenon_type *type, bool is_record)
{
    struct holder holder = {.cursor = t->cursor,
                            .type = type,
                            .site = t->site,
                            .depth_left = t->depth_left - 1,
                            .current = NO_MEMBER,
                            .wants_content = t->wants_content};
    uint32_t tail;

    if (!t->depth_left)
        return NEVER;
    if (is_record)
        holder.record = type->storage == TENON_STORE_OBJECT ? type->object : tenon_any_value.object;
    tail = tenon_least_tail(&holder);
    return tail == 1 ? 2 : tail; /* the opening bracket stands for the first comma */
}

static uint32_t least_of_member(const struct thought *t, const struct tenon_member *member)
{
    uint32_t size = least_of_type(t, member->type);

    return member->flags & TENON_MEMBER_NULLABLE ? least_of(size, least_literal(t, NULL, "null")) : size;
}

static uint32_t work_out(const struct thought *t, const struct tenon_type *type)
{
    uint32_t types = type->json_types, size = NEVER;

    if (type->storage == TENON_STORE_UNION || type->storage == TENON_STORE_NULLABLE) {
        for (uint32_t i = 0; i < type->choice->branch_count; i++)
            size = least_of(size, least_of_member(t, &type->choice->branches[i]));
        return size;
    }
    if (types & TENON_JSON_NUMBER && (size = least_number(t, type)) <= 2)
        return size;
    if (types & TENON_JSON_NULL)
        size = least_of(size, least_literal(t, type, "null"));
    if (types & TENON_JSON_BOOLEAN)
        size = least_of(size, least_of(least_literal(t, type, "true"), least_literal(t, type, "false")));
    if (types & TENON_JSON_STRING)
        size = least_of(size, least_string(t, type, NULL));
    if (types & TENON_JSON_ARRAY)
        size = least_of(size, least_holder(t, type, false));
    return types & TENON_JSON_OBJECT ? least_of(size, least_holder(t, type, true)) : size;
}

static uint32_t least_of_type(const struct thought *t, const struct tenon_type *type)
{
    struct ground *ground = t->cursor->ground;
    bool is_constant = !t->site.trails && !t->site.peers && !t->wants_content;
    bool nests = type->json_types & (TENON_JSON_ARRAY | TENON_JSON_OBJECT);
    uint32_t variant = MEMO_LEAST_SIZE + (nests ? t->depth_left : 0), size;
    const struct memo_entry *known = is_constant ? tenon_look_up(&ground->memo, type, variant) : NULL;

    if (known)
        return known->number;
    size = work_out(t, type);
    if (size < NEVER && size > ground->largest_value)
        ground->largest_value = size;
    if (is_constant && !ground->lacks_memory)
        ground->lacks_memory = !tenon_memorize(&ground->memo, (struct memo_entry){type, variant, size, NULL});
    return size;
}

uint32_t tenon_least_value(const struct cursor *cursor, const struct tenon_type *type,
                           const struct site *site, uint32_t depth_left)
{
    return least_of_type(&(struct thought){cursor, *site, depth_left, false}, type);
}

static uint32_t least_member_value(const struct holder *h, uint32_t index, bool wants_content)
{
    const struct tenon_member *member = &h->record->members[index];
    struct thought t = {h->cursor, {0}, h->depth_left, wants_content};

    if (h->site.trails)
        t.site = tenon_member_site(h->cursor->ground, &h->site, h->record, member->key.data);
    return least_of_member(&t, member);
}

uint32_t tenon_least_member(const struct holder *record, uint32_t member)
{
    return least_member_value(record, member, false);
}

static const struct tenon_array_rules *list_rules(const struct tenon_type *type)
{
    return type->storage == TENON_STORE_ARRAY || type->storage == TENON_STORE_TUPLE ? type->array
                                                                                    : tenon_any_value.array;
}

uint32_t tenon_least_item(const struct holder *list, uint32_t index)
{
    const struct tenon_array_rules *rules = list_rules(list->type);
    struct thought t = {list->cursor, tenon_item_site(list->cursor->ground, &list->site, index),
                        list->depth_left, false};

    t.site.peers = rules->unique && list->level ? list->level->start + 1 : 0;
    if (index < rules->prefix_count)
        return least_of_member(&t, &rules->prefix[index]);
    return rules->items ? least_of_type(&t, rules->items) : NEVER;
}

uint32_t tenon_least_key(const struct holder *record, const struct tenon_key_class *class)
{
    struct thought t = {record->cursor, {.record = record->record, .is_key = true}, 0, false};
    const struct tenon_type *names = record->record->names ? record->record->names : &tenon_unknown_value;

    t.site.peers = record->level ? record->level->start + 1 : 0;
    return names->json_types & TENON_JSON_STRING ? least_string(&t, names, class->pattern) : NEVER;
}

static bool has_seen(const struct holder *h, uint32_t member)
{
    return member == h->current || (h->level && tenon_has_seen(h->level, h->reading, member));
}

bool tenon_member_can_come(const struct holder *record, uint32_t member)
{
    return member >= record->next && !has_seen(record, member);
}

struct holder tenon_with_key(const struct holder *record, uint32_t member)
{
    struct holder after = *record;

    after.count++;
    after.current = member;
    after.child = CHILD_UNOPENED;
    if (!record->cursor->ground->any_order)
        after.next = member == NO_MEMBER ? record->record->member_count : member + 1;
    return after;
}

/* With its comma, key and colon. */
static uint32_t least_entry(const struct holder *h, uint32_t member, bool wants_content)
{
    if (!tenon_member_can_come(h, member))
        return NEVER;
    return sum(tenon_size_as_json(h->record->members[member].key) + QUOTES + 2,
               least_member_value(h, member, wants_content));
}

static uint32_t least_other_entry(const struct holder *h)
{
    struct site site = tenon_member_site(h->cursor->ground, &h->site, h->record, NULL);
    uint32_t size = NEVER;

    for (uint32_t i = 0; i < h->record->class_count; i++) {
        const struct tenon_key_class *class = &h->record->classes[i];

        size = least_of(size, sum(tenon_least_key(h, class) + 2,
                                  tenon_least_value(h->cursor, class->type, &site, h->depth_left)));
    }
    return size;
}

static bool is_required(const struct holder *h, uint32_t member)
{
    return !(h->record->members[member].flags & TENON_MEMBER_OPTIONAL);
}

/* Of so many entries beyond the required ones, the cheapest first. Other keys grow as they are used up. */
static uint32_t least_fillers(const struct holder *h, uint32_t count)
{
    uint32_t other = sum(least_other_entry(h), h->record->min_count > 1 ? 2 : 0), total = 0;
    uint64_t last = 0; /* a size, and below it 1 + the member */

    for (; count; count--) {
        uint64_t best = (uint64_t)other << 32;

        for (uint32_t i = 0; i < h->record->member_count; i++) {
            uint64_t rank =
                is_required(h, i) ? UINT64_MAX : (uint64_t)least_entry(h, i, false) << 32 | (i + 1);

            best = rank > last && rank < best ? rank : best;
        }
        if (!(uint32_t)best)
            return sum(total, capped((uint64_t)count * other));
        total = sum(total, (uint32_t)((last = best) >> 32));
    }
    return total;
}

/* What it adds to make that member not empty. */
static uint32_t cost_of_content(const struct holder *h, uint32_t member)
{
    uint32_t with, without = 0;

    if (member != h->current) {
        with = least_entry(h, member, true);
        without = is_required(h, member) ? least_entry(h, member, false) : 0;
    } else if (h->child != CHILD_FILLED) {
        with = least_member_value(h, member, true);
        without = h->child == CHILD_EMPTY ? 2 : least_member_value(h, member, false);
    } else {
        return 0;
    }
    return with == NEVER ? NEVER : with - least_of(with, without);
}

/* Only operands that are members of the record itself are foreseen. */
static uint32_t cost_of_rule(const struct holder *h, const struct trail *trail)
{
    uint32_t cost = NEVER;

    if (h->level && tenon_find_fact(h->cursor, FACT_CONTENT, trail, h->level->start + 1))
        return 0;
    for (size_t i = 0; i < trail->rule->operand_count && cost; i++) {
        tenon_steps steps = trail->rule->operands[i];
        const struct tenon_member *member =
            steps[0] && !steps[1]
                ? tenon_find_member(h->record, (struct tenon_string){*steps, strlen(*steps)})
                : NULL;

        if (member)
            cost = least_of(cost, cost_of_content(h, (uint32_t)(member - h->record->members)));
        else if (!steps[0] || steps[1] || h->record->class_count)
            cost = 0;
    }
    return cost;
}

static size_t most_children(const struct holder *h, size_t most)
{
    const struct ground *ground = h->cursor->ground;

    for (uint64_t left = trails_at(ground, &h->site, 1 << TRAIL_LIMITED); left; left &= left - 1)
        if (first_trail(ground, left)->setting->count < most)
            most = first_trail(ground, left)->setting->count;
    return most;
}

static uint32_t fewest_children(const struct holder *h, size_t fewest)
{
    return fewest ? capped(fewest) : h->wants_content;
}

static uint32_t least_record_tail(const struct holder *h)
{
    const struct ground *ground = h->cursor->ground;
    uint32_t size = 1, count = h->count, fewest = fewest_children(h, h->record->min_count);

    for (uint32_t i = 0; i < h->record->member_count; i++) {
        if (is_required(h, i) && !has_seen(h, i)) {
            size = sum(size, least_entry(h, i, false));
            count++;
        }
    }
    if ((count > fewest ? count : fewest) > most_children(h, h->record->max_count))
        return NEVER;
    for (uint64_t left = trails_at(ground, &h->site, 1 << TRAIL_NOT_ALL_EMPTY); left; left &= left - 1)
        size = sum(size, cost_of_rule(h, first_trail(ground, left)));
    return count < fewest ? sum(size, least_fillers(h, fewest - count)) : size;
}

/* Adds the items that earlier references need, and returns the bytes of their targets. */
static uint32_t add_debts(const struct holder *h, uint32_t *fewest)
{
    uint32_t bytes = 0;

    for (uint64_t left = h->site.trails; left; left &= left - 1) {
        const struct trail *trail = first_trail(h->cursor->ground, left);
        struct debt debt = {0, 0, 0};

        if (trail->most_targets < NEVER && trail->fixed_count == h->site.steps)
            debt = tenon_debt_of(h->cursor, trail);
        if (debt.count && debt.count + debt.target_count > *fewest)
            *fewest = debt.count + debt.target_count;
        bytes = sum(bytes, debt.bytes);
    }
    return bytes;
}

static uint32_t least_list_tail(const struct holder *h)
{
    const struct tenon_array_rules *rules = list_rules(h->type);
    uint32_t index = h->count, fewest = fewest_children(h, rules->min_count), each;
    uint32_t size = sum(1, add_debts(h, &fewest));

    if ((index > fewest ? index : fewest) > most_children(h, rules->max_count))
        return NEVER;
    for (; index < fewest && index < rules->prefix_count; index++)
        size = sum(size, tenon_least_item(h, index) + 1);
    if (index >= fewest)
        return size;
    each = tenon_least_item(h, index) + 1 + (rules->unique && fewest > 1); /* the shortest get used up */
    return sum(size, capped((uint64_t)(fewest - index) * each));
}

uint32_t tenon_least_tail(const struct holder *holder)
{
    return holder->record ? least_record_tail(holder) : least_list_tail(holder);
}
