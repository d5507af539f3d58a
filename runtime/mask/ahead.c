#include "ahead.h"

#include "rest.h"

struct words_ahead {
    struct tenon_string start;
    word_test *test;
    void *context;
};

static bool test_rest(void *context, struct word word)
{
    const struct words_ahead *ahead = context;
    size_t size = ahead->start.size;

    return begins_with(word, ahead->start) &&
           ahead->test(ahead->context, (struct word){'"', {word.text.data + size, word.text.size - size}});
}

static bool any_member_ahead(const struct cursor *cursor, const struct tenon_reading *key,
                             struct words_ahead *ahead)
{
    struct holder record = tenon_record_of_key(cursor, key);

    for (uint32_t i = record.next, end = tenon_end_of_next_members(&record); i < end; i++)
        if (tenon_member_can_come(&record, i) &&
            test_rest(ahead, (struct word){'"', record.record->members[i].key}))
            return true;
    return false;
}

static bool any_ahead_in(const struct cursor *cursor, size_t index, struct words_ahead *ahead)
{
    const struct tenon_reading *reading = tenon_reading_at(cursor->guide.level, index);
    struct site site;

    if (reading->role == TENON_ROLE_MEMBER_KEY)
        return any_member_ahead(cursor, reading, ahead);
    if (cursor->shortlist)
        return any_shortlisted(cursor->shortlist, test_rest, ahead);
    site = tenon_scalar_site(cursor, reading);
    return cursor->strands[index].is_listed ? tenon_any_listed(cursor, reading->type, &site, test_rest, ahead)
                                            : tenon_any_taken(cursor, &site, test_rest, ahead);
}

bool tenon_any_word_ahead(const struct cursor *cursor, word_test *test, void *context)
{
    struct words_ahead ahead = {.test = test, .context = context};

    if (!cursor->has_words)
        return false;
    ahead.start = tenon_start_so_far(cursor);
    for (uint64_t left = cursor->guide.level->live; left; left &= left - 1)
        if (any_ahead_in(cursor, tenon_lowest_bit(left), &ahead))
            return true;
    return false;
}

struct shortlisting {
    struct shortlist *list;
    size_t start_size;
};

static bool add_to_shortlist(void *context, struct word rest)
{
    const struct shortlisting *s = context;

    s->list->words[s->list->count++] =
        (struct word){'"', {rest.text.data - s->start_size, rest.text.size + s->start_size}};
    return false;
}

void tenon_shortlist_words(struct cursor *cursor)
{
    const struct tenon_level *level = cursor->guide.level;
    struct shortlisting s;
    uint32_t count = 0;

    if (!cursor->has_words || !tenon_is_single(level->live) ||
        tenon_first_reading(level, level->live)->role == TENON_ROLE_MEMBER_KEY)
        return;
    tenon_any_word_ahead(cursor, tenon_count_word, &count);
    if (!(s.list = hold(cursor, sizeof *s.list + count * sizeof *s.list->words)))
        return;
    s.list->count = 0;
    s.start_size = tenon_start_so_far(cursor).size;
    tenon_any_word_ahead(cursor, add_to_shortlist, &s);
    cursor->shortlist = s.list;
}
