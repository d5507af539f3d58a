#include "vocabulary.h"

#include <stdlib.h>

#include "tenon/gen/read.h"
#include "tenon/gen/scan.h"
#include "json/sort.h"

#define SMALL "abcdefghijklmnopqrstuvwxyz"
#define LETTERS SMALL "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SET_COUNT (2 * (COUNTED_LENGTH + 1) + 1 + BAN_SETS + SLICE_COUNT)

/* Chosen so that most tokens lie in slices that a usual pattern takes whole or not at all. */
const struct slice tenon_slices[SLICE_COUNT] = {[SLICE_DIGITS] = {"0123456789", "0123456789", false},
                                                {SMALL, SMALL, false},
                                                {LETTERS, LETTERS, false},
                                                {" ", SMALL, false},
                                                {" ", LETTERS, false},
                                                {"_", SMALL, false},
                                                {"_", LETTERS, false},
                                                {".", LETTERS, false},
                                                {"-", LETTERS, false},
                                                {"/", LETTERS, false},
                                                {"!$&'()*+,;=", LETTERS, false},
                                                {"!$&'()*+,;=_./-", "!$&'()*+,;=_./-", false},
                                                [SLICE_PLAIN] = {NULL, NULL, false},
                                                [SLICE_WIDE] = {" " LETTERS, LETTERS, true}};

struct indexer {
    struct tenon_vocabulary *vocabulary;
    uint16_t leads[UINT8_MAX + 1], bodies[UINT8_MAX + 1]; /* the slices that take each byte */
    struct trie_key *keys;
    size_t key_count;
};

/* What a token is inside a string. */
struct survey {
    uint32_t size, length, value_size; /* up to the closing quote or its end */
    bool is_insider, is_closer;
    uint8_t broken_bans; /* as in a head */
    bool is_odd;         /* it has a character that is neither plain nor ordinary */
};

static struct survey survey_of(struct tenon_string text)
{
    struct survey survey = {0};
    struct character c;
    uint32_t surplus = 0;

    for (; survey.size < text.size && text.data[survey.size] != '"'; survey.length++) {
        if (is_plain((unsigned char)text.data[survey.size])) {
            survey.size++;
            continue;
        }
        if (!tenon_read_character(text.data + survey.size, text.data + text.size, &c) || !c.high)
            return survey;
        for (unsigned bans = 1; c.low < 0x100 && bans < BAN_SETS; bans++)
            survey.broken_bans |= (uint8_t)(!tenon_first_sayable(&c, 0, LAST_CODE_POINT, bans) << bans);
        survey.is_odd |= !tenon_all_are_ordinary(c.low, c.high);
        survey.size += c.size;
        surplus += c.size - utf8_size(c.low);
    }
    survey.value_size = survey.size - surplus;
    survey.is_closer = survey.size < text.size;
    survey.is_insider = !survey.is_closer;
    return survey;
}

static bool slice_has(const char *characters, bool is_wide, unsigned byte)
{
    return byte >= 0x80 ? is_wide : is_plain(byte) && (!characters || strchr(characters, (int)byte));
}

static void tabulate_slices(struct indexer *x)
{
    for (unsigned i = 0; i < SLICE_COUNT; i++) {
        const struct slice *slice = &tenon_slices[i];

        for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
            x->leads[byte] |= (uint16_t)(slice_has(slice->leads, slice->is_wide, byte) << i);
            x->bodies[byte] |= (uint16_t)(slice_has(slice->body, slice->is_wide, byte) << i);
        }
    }
}

/* Returns its kind. */
static size_t file_insider(struct indexer *x, uint32_t token, struct survey survey)
{
    struct tenon_vocabulary *v = x->vocabulary;
    struct tenon_string text = text_of_token(v, token);
    unsigned slices = survey.is_odd ? 0 : x->leads[(unsigned char)*text.data];

    for (size_t i = 1; i < text.size; i++)
        slices &= x->bodies[(unsigned char)text.data[i]];
    set_bit(v->insiders, token);
    for (uint32_t left = survey.broken_bans; left; left &= left - 1)
        set_bit(v->banned[tenon_lowest_bit(left)], token);
    if (survey.length <= COUNTED_LENGTH)
        set_bit(v->at_most[survey.length], token);
    else
        v->long_insiders[v->long_count++] = (struct long_insider){token, survey.length};
    if (!slices)
        return KIND_OTHER_INSIDER;
    set_bit(v->slices[tenon_lowest_bit(slices)], token);
    if (tenon_lowest_bit(slices) == SLICE_WIDE && survey.value_size <= COUNTED_LENGTH)
        set_bit(v->wide_within[survey.value_size], token);
    return tenon_lowest_bit(slices);
}

static void add_key(struct indexer *x, struct tenon_string text, size_t skipped, uint32_t number, size_t kind)
{
    x->keys[x->key_count++] = (struct trie_key){text.data + skipped, (uint32_t)(text.size - skipped),
                                                number & MOST_KEYS, (uint16_t)(1u << kind)};
}

static bool build(struct indexer *x, struct trie *trie)
{
    size_t count = x->key_count;

    x->key_count = 0;
    return tenon_build_trie(trie, x->keys, count);
}

static void *shrunk(void *block, size_t size)
{
    void *smaller = realloc(block, size + 1);

    return smaller ? smaller : block;
}

static bool index_all(struct indexer *x)
{
    struct tenon_vocabulary *v = x->vocabulary;

    for (uint32_t token = 0; token < v->count; token++) {
        struct tenon_string text = text_of_token(v, token);
        struct survey survey = survey_of(text);

        if (survey.is_closer)
            v->closers[v->closer_count++] = (struct closer){.token = token};
        if (text.size)
            add_key(x, text, 0, token, survey.is_insider ? file_insider(x, token, survey) : KIND_OUTSIDER);
    }
    for (size_t length = 1; length <= COUNTED_LENGTH; length++) {
        unite(v->at_most[length], v->at_most[length - 1], v->words);
        unite(v->wide_within[length], v->wide_within[length - 1], v->words);
    }
    v->long_insiders = shrunk(v->long_insiders, v->long_count * sizeof *v->long_insiders);
    v->closers = shrunk(v->closers, v->closer_count * sizeof *v->closers);
    return build(x, &v->all);
}

static size_t leading_spaces(struct tenon_string text)
{
    size_t count = 0;

    while (count < text.size && tenon_is_space(text.data[count]))
        count++;
    return count;
}

/* Only keeps the trie small: most tokens that start with a space are words. */
static bool may_start_json_token(const char *at, size_t size)
{
    if (!size || (*at && strchr("\"{}[],:-0123456789", *at)))
        return true;
    return (*at == 't' || *at == 'f' || *at == 'n') && !memcmp(at,
                                                               *at == 't'   ? "true"
                                                               : *at == 'f' ? "false"
                                                                            : "null",
                                                               size < 4 ? size : 4);
}

static bool index_spaced(struct indexer *x)
{
    struct tenon_vocabulary *v = x->vocabulary;
    size_t count;

    for (uint32_t token = 0; token < v->count; token++) {
        struct tenon_string text = text_of_token(v, token);
        size_t spaces = leading_spaces(text);

        if (spaces && may_start_json_token(text.data + spaces, text.size - spaces))
            add_key(x, text, spaces, token, KIND_OUTSIDER);
    }
    count = x->key_count;
    if (!build(x, &v->spaced) || !(v->spaces = calloc(count + 1, sizeof *v->spaces)))
        return false;
    for (size_t i = 0; i < count; i++)
        v->spaces[i] = (uint16_t)leading_spaces(text_of_token(v, v->spaced.numbers[i]));
    return true;
}

static struct tenon_string head_of(const struct tenon_vocabulary *v, const struct closer *closer)
{
    struct tenon_string text = text_of_token(v, closer->token);

    return (struct tenon_string){text.data, survey_of(text).size};
}

static int compare_heads(const void *a, const void *b, void *vocabulary)
{
    struct tenon_string first = head_of(vocabulary, a), second = head_of(vocabulary, b);
    int order = (int)survey_of(first).value_size - (int)survey_of(second).value_size;

    return order ? order : tenon_compare_strings(first, second);
}

static bool decode_heads(struct tenon_vocabulary *v)
{
    size_t size = 0;

    for (size_t i = 0; i < v->head_count; i++)
        size += v->heads[i].value.size;
    if (!(v->head_values = malloc(size + 4)))
        return false;
    size = 0;
    for (struct head *head = v->heads; head < v->heads + v->head_count; size += head++->value.size) {
        char *value = v->head_values + size, *end = value;
        struct character c;

        for (const char *at = head->text.data; end < value + head->value.size; at += c.size) {
            tenon_read_character(at, head->text.data + head->text.size, &c);
            end += tenon_utf8_encode(c.low, end);
        }
        head->value.data = value;
        if (end > value)
            set_bit(v->head_endings.words, (unsigned char)end[-1]);
    }
    return true;
}

static bool index_closers(struct indexer *x)
{
    struct tenon_vocabulary *v = x->vocabulary;
    struct head *head = NULL;

    if (!(v->heads = calloc(v->closer_count + 1, sizeof *v->heads)))
        return false;
    tenon_sort(v->closers, v->closer_count, sizeof *v->closers, compare_heads, v);
    for (uint32_t i = 0; i < v->closer_count; i++) {
        struct tenon_string text = head_of(v, &v->closers[i]);
        struct survey survey = survey_of(text);

        if (!head || !tenon_same_string(head->text, text))
            *(head = &v->heads[v->head_count++]) =
                (struct head){text, {NULL, survey.value_size}, survey.length, i, i, survey.broken_bans};
        head->end++;
        v->closers[i].head = v->head_count - 1;
        add_key(x, text_of_token(v, v->closers[i].token), text.size + 1, i, KIND_OUTSIDER);
    }
    return decode_heads(v) && build(x, &v->tails);
}

static bool copy_tokens(struct tenon_vocabulary *v, const struct tenon_token *tokens)
{
    uint64_t size = 0;

    for (size_t i = 0; i < v->end_count; i++)
        v->offsets[v->end_tokens[i] + 1] = 1; /* no text, whatever its bytes */
    for (uint32_t i = 0; i < v->count; i++) {
        size += v->offsets[i + 1] || tokens[i].size > LONGEST_TOKEN ? 0 : tokens[i].size;
        v->offsets[i + 1] = (uint32_t)size;
    }
    if (size >= UINT32_MAX || !(v->bytes = malloc((size_t)size + 1)))
        return false;
    for (uint32_t i = 0; i < v->count; i++) {
        uint32_t token_size = v->offsets[i + 1] - v->offsets[i];

        if (token_size)
            memcpy(v->bytes + v->offsets[i], tokens[i].bytes, token_size);
        v->longest = token_size > v->longest ? token_size : v->longest;
    }
    return true;
}

/* The two lists have room for every token until they are made. */
static bool allocate(struct tenon_vocabulary *v)
{
    uint32_t *set = calloc(SET_COUNT * v->words, sizeof *set);

    if (!set)
        return false;
    for (size_t i = 0; i <= COUNTED_LENGTH; i++, set += v->words)
        v->at_most[i] = set;
    for (size_t i = 0; i <= COUNTED_LENGTH; i++, set += v->words)
        v->wide_within[i] = set;
    for (size_t i = 0; i < SLICE_COUNT; i++, set += v->words)
        v->slices[i] = set;
    for (size_t i = 0; i < BAN_SETS; i++, set += v->words)
        v->banned[i] = set;
    v->insiders = set;
    v->offsets = calloc(v->count + 1, sizeof *v->offsets);
    v->end_tokens = calloc(v->end_count + 1, sizeof *v->end_tokens);
    v->long_insiders = calloc(v->count + 1, sizeof *v->long_insiders);
    v->closers = calloc(v->count + 1, sizeof *v->closers);
    return v->offsets && v->end_tokens && v->long_insiders && v->closers;
}

static bool copy_end_tokens(struct tenon_vocabulary *v, const uint32_t *end_tokens)
{
    for (size_t i = 0; i < v->end_count; i++)
        if ((v->end_tokens[i] = end_tokens[i]) >= v->count)
            return false;
    return true;
}

struct tenon_vocabulary *tenon_vocabulary_new(const struct tenon_token *tokens, size_t count,
                                              const uint32_t *end_tokens, size_t end_count)
{
    struct tenon_vocabulary *v = count <= MOST_KEYS ? malloc(sizeof *v) : NULL;
    struct indexer x = {.vocabulary = v};
    bool is_whole;

    if (!v)
        return NULL;
    *v = (struct tenon_vocabulary){.count = (uint32_t)count,
                                   .words = (TENON_MASK_WORDS(count) / BLOCK_WORDS + 1) * BLOCK_WORDS,
                                   .end_count = end_count};
    tabulate_slices(&x);
    is_whole = (x.keys = calloc(count + 1, sizeof *x.keys)) && allocate(v) &&
               copy_end_tokens(v, end_tokens) && copy_tokens(v, tokens) && index_all(&x) &&
               index_spaced(&x) && index_closers(&x);
    free(x.keys);
    if (!is_whole)
        tenon_vocabulary_free(v);
    return is_whole ? v : NULL;
}

void tenon_vocabulary_free(struct tenon_vocabulary *vocabulary)
{
    if (!vocabulary)
        return;
    tenon_free_trie(&vocabulary->all);
    tenon_free_trie(&vocabulary->spaced);
    tenon_free_trie(&vocabulary->tails);
    free(vocabulary->bytes);
    free(vocabulary->offsets);
    free(vocabulary->end_tokens);
    free(vocabulary->spaces);
    free(vocabulary->at_most[0]);
    free(vocabulary->long_insiders);
    free(vocabulary->closers);
    free(vocabulary->heads);
    free(vocabulary->head_values);
    free(vocabulary);
}

size_t tenon_vocabulary_size(const struct tenon_vocabulary *vocabulary)
{
    return vocabulary->count;
}
