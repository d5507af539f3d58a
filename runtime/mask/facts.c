#include "facts.h"

#include "engine/engine.h"
#include "engine/rounding.h"
#include "guide/consult.h"
#include "tenon/gen/format.h"
#include "tenon/gen/number.h"
#include "tenon/gen/scan.h"
#include "value/constraints.h"
#include "json/sort.h"

#define LISTING_ROLES \
    (1 << TRAIL_REFERENCE | 1 << TRAIL_TARGET | 1 << TRAIL_ALLOWED | 1 << TRAIL_ID | 1 << TRAIL_LOCATOR)

static struct word string_word(const char *text)
{
    return (struct word){'"', {text, strlen(text)}};
}

struct word tenon_word_of_normal(struct tenon_string normal)
{
    char first = *normal.data;

    if (first == '"')
        return (struct word){'"', {normal.data + 1, normal.size - 2}};
    if (first <= '9')
        return (struct word){'0', {normal.data, normal.size - 1}};
    return (struct word){first, {normal.data, first == '[' || first == '{' ? normal.size : 0}};
}

static bool stores_doubles(const struct tenon_type *type)
{
    for (uint32_t i = 0; type->choice && i < type->choice->branch_count; i++)
        if (stores_doubles(type->choice->branches[i].type))
            return true;
    return type->storage == TENON_STORE_DOUBLE;
}

struct word tenon_word_as_stored(const struct tenon_type *type, struct word word,
                                 char buffer[TENON_NUMBER_TEXT_MAX])
{
    double nearest;

    if (word.kind != '0' || !stores_doubles(type))
        return word;
    nearest = tenon_number_to_double(word.text.data, word.text.size);
    if (nearest >= -DBL_MAX && nearest <= DBL_MAX && tenon_loses_digits(word.text, nearest))
        word.text = (struct tenon_string){buffer, tenon_double_to_text(nearest, buffer)};
    return word;
}

static bool equals_word(void *context, struct word b)
{
    const struct word *a = context;

    if (a->kind != b.kind)
        return false;
    return a->kind == '0' ? tenon_number_compare(a->text.data, a->text.size, b.text.data, b.text.size) == 0
                          : tenon_same_string(a->text, b.text);
}

/* Both are in normal form. */
static bool is_same_word(void *context, struct word b)
{
    const struct word *a = context;

    return a->kind == b.kind && tenon_same_string(a->text, b.text);
}

bool tenon_count_word(void *count, struct word word)
{
    (void)word;
    ++*(uint32_t *)count;
    return false;
}

static struct word recall(const struct cursor *cursor, const struct fact *fact)
{
    if (fact->offset > cursor->ground->looked_back)
        cursor->ground->looked_back = fact->offset;
    return fact->word;
}

const struct fact *tenon_find_fact(const struct cursor *cursor, enum fact_kind kind,
                                   const struct trail *trail, uint32_t holder)
{
    const struct fact *fact = kind == FACT_FINISHED ? cursor->facts : cursor->local_facts;

    while (fact && (fact->kind != kind || fact->trail != trail || (holder && fact->holder != holder)))
        fact = fact->earlier;
    return fact;
}

const struct fact *tenon_facts_outside(const struct cursor *cursor, uint32_t start)
{
    const struct fact *fact = cursor->local_facts;

    while (fact && fact->holder > start)
        fact = fact->earlier;
    return fact;
}

static bool any_value_of(const struct cursor *cursor, const struct trail *trail, word_test *test,
                         void *context)
{
    for (const struct fact *fact = cursor->facts; fact; fact = fact->earlier)
        if (fact->trail == trail && fact->kind == FACT_VALUE && test(context, recall(cursor, fact)))
            return true;
    return false;
}

struct debt tenon_debt_of(const struct cursor *cursor, const struct trail *target)
{
    for (const struct fact *fact = cursor->facts; fact; fact = fact->earlier) {
        if (fact->kind == FACT_VALUE && (fact->trail == target || fact->trail == target - 1)) {
            recall(cursor, fact);
            return fact->debt;
        }
    }
    return (struct debt){0, 0, 0};
}

/* A reference is recorded only once, and only if it comes before its target. */
static bool any_owed(const struct cursor *cursor, const struct trail *target, word_test *test, void *context)
{
    uint32_t left = tenon_debt_of(cursor, target).count;

    for (const struct fact *fact = cursor->facts; fact && left; fact = fact->earlier) {
        struct word word = fact->word;

        if (fact->trail != target - 1 || any_value_of(cursor, target, equals_word, &word))
            continue;
        if (test(context, recall(cursor, fact)))
            return true;
        left--;
    }
    return false;
}

bool tenon_is_new_debt(const struct cursor *cursor, const struct trail *reference, struct word word)
{
    return !any_value_of(cursor, reference + 1, equals_word, &word) &&
           !any_value_of(cursor, reference, equals_word, &word);
}

struct debt tenon_debt_after(const struct cursor *cursor, const struct trail *trail, struct word word)
{
    struct debt debt = tenon_debt_of(cursor, trail + (trail->role == TRAIL_REFERENCE));
    uint32_t bytes = word.kind == '"' ? tenon_size_as_json(word.text) : capped(word.text.size);

    if (trail->role == TRAIL_REFERENCE)
        return (struct debt){debt.count + 1, debt.bytes + bytes, debt.target_count};
    if (debt.count && any_value_of(cursor, trail - 1, equals_word, &word) &&
        !any_value_of(cursor, trail, equals_word, &word))
        return (struct debt){debt.count - 1, debt.bytes - bytes, debt.target_count + 1};
    return (struct debt){debt.count, debt.bytes, debt.target_count + 1};
}

/* Whether every target that can still come is needed for a reference. */
static bool is_fully_owed(const struct cursor *cursor, const struct trail *target)
{
    struct debt debt = tenon_debt_of(cursor, target);

    return (debt.count || !target->most_targets) && debt.count + debt.target_count >= target->most_targets;
}

static bool any_setting(const struct trail *trail, word_test *test, void *context)
{
    for (size_t i = 0; i < trail->setting->count; i++) {
        struct word word = string_word(trail->setting->values[i]);
        const char *digits = word.text.data + (*word.text.data == '-');

        if (!tenon_rule_takes_strings(trail->rule)) {
            if (!strcmp(word.text.data, "true") || !strcmp(word.text.data, "false"))
                word = (struct word){*word.text.data, {"", 0}};
            else if (*digits && !digits[strspn(digits, "0123456789")])
                word.kind = '0';
        }
        if (test(context, word))
            return true;
    }
    return false;
}

static bool any_locator_in(const struct tenon_evidence *entry, word_test *test, void *context)
{
    for (size_t i = 0; i < entry->locator_count; i++)
        if (test(context, string_word(entry->locators[i])))
            return true;
    return false;
}

/* Those of the citation's id, or if that is yet to come, of any. */
static bool any_locator(const struct cursor *cursor, const struct trail *trail, word_test *test,
                        void *context)
{
    const struct tenon_manifest *manifest = cursor->ground->parser.evidence;
    const struct fact *id = tenon_find_fact(cursor, FACT_VALUE, trail - 1, 0);
    struct word wanted = id ? recall(cursor, id) : string_word("");

    for (size_t i = 0; i < manifest->count; i++)
        if ((!id || equals_word(&wanted, string_word(manifest->entries[i].id))) &&
            any_locator_in(&manifest->entries[i], test, context))
            return true;
    return false;
}

static bool any_id(const struct cursor *cursor, word_test *test, void *context)
{
    const struct tenon_manifest *manifest = cursor->ground->parser.evidence;

    for (size_t i = 0; i < manifest->count; i++)
        if (test(context, string_word(manifest->entries[i].id)))
            return true;
    return false;
}

static bool any_on_trail(const struct cursor *cursor, const struct trail *trail, word_test *test,
                         void *context)
{
    if (trail->role == TRAIL_REFERENCE)
        return any_value_of(cursor, trail + 1, test, context) || any_owed(cursor, trail + 1, test, context);
    if (trail->role == TRAIL_TARGET)
        return any_owed(cursor, trail, test, context);
    if (trail->role == TRAIL_ALLOWED)
        return any_setting(trail, test, context);
    return trail->role == TRAIL_ID ? any_id(cursor, test, context)
                                   : any_locator(cursor, trail, test, context);
}

/* A reference is free while a target can still come for it, and a target while no reference needs it. */
static uint64_t listing_trails(const struct cursor *cursor, const struct site *site)
{
    uint64_t trails = trails_at(cursor->ground, site, LISTING_ROLES);

    for (uint64_t left = trails; left; left &= left - 1) {
        const struct trail *trail = first_trail(cursor->ground, left);

        if (trail->role == TRAIL_TARGET
                ? !is_fully_owed(cursor, trail)
                : trail->role == TRAIL_REFERENCE && !tenon_find_fact(cursor, FACT_FINISHED, trail + 1, 0) &&
                      !is_fully_owed(cursor, trail + 1))
            trails &= ~tenon_first_of(left);
    }
    return trails;
}

bool tenon_is_listed(const struct cursor *cursor, const struct tenon_type *type, const struct site *site)
{
    return type->allowed || listing_trails(cursor, site);
}

bool tenon_any_listed(const struct cursor *cursor, const struct tenon_type *type, const struct site *site,
                      word_test *test, void *context)
{
    const struct tenon_allowed *allowed = type->allowed;

    if (!allowed)
        return any_on_trail(cursor, first_trail(cursor->ground, listing_trails(cursor, site)), test, context);
    for (uint32_t i = 0; i < allowed->string_count; i++)
        if (test(context, (struct word){'"', allowed->strings[i]}))
            return true;
    for (uint32_t i = 0; i < allowed->other_count; i++)
        if (test(context, tenon_word_of_normal(allowed->others[i])))
            return true;
    return false;
}

bool tenon_any_taken(const struct cursor *cursor, const struct site *site, word_test *test, void *context)
{
    uint64_t unique = trails_at(cursor->ground, site, 1 << TRAIL_UNIQUE);

    for (uint32_t i = 0; site->is_key && site->record && i < site->record->member_count; i++)
        if (test(context, (struct word){'"', site->record->members[i].key}))
            return true;
    for (uint64_t left = unique; left; left &= left - 1)
        if (any_value_of(cursor, first_trail(cursor->ground, left), test, context))
            return true;
    /* A rule that has the peers has offered them already. */
    for (const struct fact *fact = site->peers && !unique ? cursor->local_facts : NULL; fact;
         fact = fact->earlier)
        if (fact->kind == FACT_PEER && fact->holder == site->peers && test(context, recall(cursor, fact)))
            return true;
    return false;
}

static bool string_suits(const struct ground *ground, const struct tenon_type *type, struct tenon_string text)
{
    const struct tenon_string_rules *rules = type->string;
    size_t length;

    if (!(type->json_types & TENON_JSON_STRING) || text.size > ground->course.max_text_bytes ||
        tenon_utf8_valid_size(text.data, text.size) != text.size || memchr(text.data, '\0', text.size) ||
        (ground->definition.rejects_control_characters && tenon_has_control_character(text)))
        return false;
    if (!rules)
        return true;
    for (uint32_t i = 0; i < rules->pattern_count; i++)
        if (!tenon_pattern_matches(rules->patterns[i], text.data, text.size))
            return false;
    for (uint32_t i = 0; i < rules->format_count; i++)
        if (!rules->formats[i]->matches(text.data, text.size))
            return false;
    length = tenon_utf8_length(text.data, text.size);
    return length >= rules->min_length && length <= rules->max_length;
}

struct locator_search {
    const struct ground *ground;
    const struct tenon_type *type;
};

static bool suits_locator(void *context, struct word word)
{
    const struct locator_search *search = context;

    return string_suits(search->ground, search->type, word.text);
}

/* The member that must give a locator beside the id, or NULL. */
static const struct tenon_member *required_locator(const struct trail *locator, const struct site *site)
{
    const struct tenon_member *member =
        site->record && locator->step_count == locator->first_count + 1
            ? tenon_find_member(site->record, string_word(*locator->second).text)
            : NULL;

    return member && !member->flags && member->type->storage == TENON_STORE_STRING ? member : NULL;
}

/* Whether the citation's locator, given or yet to come, can be one of this id's. */
static bool has_locator(const struct cursor *cursor, const struct trail *locator, const struct site *site,
                        struct word id)
{
    const struct tenon_manifest *manifest = cursor->ground->parser.evidence;
    const struct fact *given = tenon_find_fact(cursor, FACT_VALUE, locator, 0);
    const struct tenon_member *member = required_locator(locator, site);
    struct locator_search search = {cursor->ground, member ? member->type : NULL};
    struct word wanted = given ? recall(cursor, given) : id;

    for (size_t i = 0; (given || member) && i < manifest->count; i++)
        if (equals_word(&id, string_word(manifest->entries[i].id)) &&
            (given ? any_locator_in(&manifest->entries[i], equals_word, &wanted)
                   : any_locator_in(&manifest->entries[i], suits_locator, &search)))
            return true;
    return !given && !member;
}

static bool is_taken(const struct cursor *cursor, const struct site *site, struct word word)
{
    char normal[2 * TENON_NUMBER_TEXT_MAX];

    if (word.kind != '0' || word.text.size > TENON_NUMBER_TEXT_MAX || !(site->peers || site->trails))
        return tenon_any_taken(cursor, site, equals_word, &word);
    word.text = (struct tenon_string){normal, tenon_number_normalize(word.text.data, word.text.size, normal)};
    return tenon_any_taken(cursor, site, is_same_word, &word);
}

bool tenon_site_admits(const struct cursor *cursor, const struct site *site, struct word word)
{
    struct site without_rules = {.peers = site->peers};

    if (word.kind == 'n') /* rules do not see it */
        site = &without_rules;
    for (uint64_t left = listing_trails(cursor, site); left; left &= left - 1) {
        const struct trail *trail = first_trail(cursor->ground, left);

        if (!any_on_trail(cursor, trail, equals_word, &word) ||
            (trail->role == TRAIL_ID && trail->rule->operand_count > 1 &&
             !has_locator(cursor, trail + 1, site, word)))
            return false;
    }
    return !is_taken(cursor, site, word);
}

static bool engine_accepts(const struct cursor *cursor, const struct tenon_type *type, struct word word)
{
    struct tenon_parser parser = tenon_deaf_parser(cursor->guide.course);
    struct tenon_judgement judgement =
        tenon_guide_judgement(&cursor->guide, &parser, tenon_spare_memory(&cursor->guide));
    enum tenon_fit fit;

    if (word.kind != '0')
        word = string_word(word.kind == 't' ? "true" : word.kind == 'f' ? "false" : "null");
    fit = tenon_fit_text(&judgement, type, word.text.data, word.text.size);
    cursor->ground->lacks_memory |= judgement.out_of_memory;
    return fit == TENON_FIT_WHOLE;
}

bool tenon_admits_word(const struct cursor *cursor, const struct tenon_type *type, const struct site *site,
                       struct word word)
{
    char buffer[TENON_NUMBER_TEXT_MAX];
    struct word stored;

    if (word.kind == '"')
        return tenon_site_admits(cursor, site, word) && string_suits(cursor->ground, type, word.text);
    stored = tenon_word_as_stored(type, word, buffer);
    return tenon_site_admits(cursor, site, stored) && engine_accepts(cursor, type, word) &&
           (stored.text.data != buffer || !type->allowed || engine_accepts(cursor, type, stored));
}
