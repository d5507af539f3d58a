#include "names/spelling.h"

#include <string.h>

#include "tenon/gen/scan.h"

enum {
    LONGEST_TITLE = 32 /* a longer one is a sentence */
};

/* Symbols that carry meaning wherever they stand: "C++" is not "C". */
static const char *const meaningful[128] = {
    ['+'] = "plus",    ['#'] = "sharp", ['%'] = "percent", ['&'] = "and",    ['<'] = "less",
    ['>'] = "greater", ['='] = "equal", ['*'] = "star",    ['$'] = "dollar", ['@'] = "at",
    ['~'] = "tilde",   ['^'] = "caret", ['|'] = "bar",
};

/* Symbols that only separate words, unless the text has no words. */
static const char *const separating[128] = {
    [' '] = "space",         ['!'] = "not",        ['"'] = "quote",        ['\''] = "apostrophe",
    ['('] = "open",          [')'] = "close",      [','] = "comma",        ['-'] = "minus",
    ['.'] = "dot",           ['/'] = "slash",      [':'] = "colon",        [';'] = "semicolon",
    ['?'] = "question",      ['\\'] = "backslash", ['['] = "open_bracket", ['_'] = "underscore",
    [']'] = "close_bracket", ['`'] = "backtick",   ['{'] = "open_brace",   ['}'] = "close_brace",
    ['\t'] = "tab",          ['\n'] = "newline",   ['\r'] = "return",
};

/* Runs of letters, from the first code point on, as words of ASCII. A dash stands for no letter. */
static const struct {
    uint32_t first;
    const char *letters;
} alphabets[] = {
    {0xb5, "micro"},
    {0xc0, "A A A A A A Ae C E E E E I I I I D N O O O O O x O U U U U Y Th ss "
           "a a a a a a ae c e e e e i i i i d n o o o o o - o u u u u y th y "
           "A a A a A a C c C c C c C c D d D d E e E e E e E e E e G g G g G g G g H h H h I i I i I i I i "
           "I i Ij ij J j K k k L l L l L l L l L l N n N n N n n N n O o O o O o Oe oe R r R r R r S s S s "
           "S s S s T t T t T t U u U u U u U u U u U u W w Y y Y Z z Z z Z z s"},
    {0x391, "A B G D E Z I Th I K L M N X O P R - S T Y F Ch Ps O I Y a e i i y "
            "a b g d e z i th i k l m n x o p r s s t y f ch ps o i y o y o"},
    {0x410,
     "A B V G D E Zh Z I J K L M N O P R S T U F Kh Ts Ch Sh Shch J Y J E Yu Ya "
     "a b v g d e zh z i j k l m n o p r s t u f kh ts ch sh shch j y j e yu ya e yo dj g ye dz i yi j"},
};

static bool is_digit(uint32_t c)
{
    return c >= '0' && c <= '9';
}

static bool is_upper(uint32_t c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(uint32_t c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_alphanumeric(uint32_t c)
{
    return is_digit(c) || is_upper(c) || is_lower(c);
}

static void end_word(struct text *name)
{
    if (name->size && name->data[name->size - 1] != '_')
        text_add_char(name, '_');
}

static void add_word(struct text *name, const char *word)
{
    end_word(name);
    text_add(name, word);
    end_word(name);
}

static bool add_transliterated(struct text *name, uint32_t c)
{
    for (size_t i = COUNT_OF(alphabets); i-- > 0;) {
        const char *letter = alphabets[i].letters;

        if (c < alphabets[i].first)
            continue;
        for (uint32_t at = alphabets[i].first; letter && at < c; at++)
            letter = strchr(letter + 1, ' ');
        if (!letter)
            return false;
        letter += *letter == ' ';
        text_append(name, letter, strcspn(letter, " -"));
        return *letter != '-';
    }
    return false;
}

static bool has_words(struct tenon_string text)
{
    for (size_t i = 0; i < text.size; i++)
        if (is_alphanumeric((unsigned char)text.data[i]) || (unsigned char)text.data[i] >= 0x80)
            return true;
    return false;
}

static void add_character(struct text *name, uint32_t c, bool spells_separators)
{
    if (is_alphanumeric(c))
        text_add_char(name, (char)c);
    else if (c < 0x80 && meaningful[c])
        add_word(name, meaningful[c]);
    else if (c < 0x80 && !spells_separators)
        end_word(name);
    else if (c < 0x80 && separating[c])
        add_word(name, separating[c]);
    else if (!add_transliterated(name, c))
        add_word(name, arena_printf(name->arena, "u%04" PRIx32, c));
}

static const char *finish(struct text *name, struct tenon_string original)
{
    bool too_long = name->size > LONGEST_NAME;

    if (too_long)
        text_truncate(name, LONGEST_NAME - strlen("_0000"));
    if (name->size && name->data[name->size - 1] == '_')
        text_truncate(name, name->size - 1);
    if (too_long)
        return with_hash(name->arena, name->data, hash_spelling(original));
    return name->size ? name->data : "empty";
}

const char *spell_keeping_case(struct arena *arena, struct tenon_string text)
{
    struct text name = text_new(arena);
    const char *cursor = text.data, *end = cursor + tenon_utf8_valid_size(text.data, text.size);
    bool is_symbol = !has_words(text);

    while (cursor < end && name.size <= LONGEST_NAME + 1) {
        bool is_outermost = cursor == text.data || cursor + 1 == end;
        uint32_t c = tenon_utf8_decode(&cursor);

        /* "-1", "A-" and "!in" differ from "1", "A" and "in". */
        add_character(&name, c, is_symbol || (c == '-' && is_outermost) || (c == '!' && name.size == 0));
    }
    return finish(&name, text);
}

static bool starts_word(const char *at)
{
    uint32_t before = (unsigned char)at[-1], after = (unsigned char)at[1];

    if (!is_upper((unsigned char)at[0]))
        return false;
    /* A lone letter after capitals is a plural or a version: "URLs", "IPv4". */
    return is_lower(before) || (is_alphanumeric(before) && is_lower(after) && is_lower((unsigned char)at[2]));
}

const char *spell_snake_case(struct arena *arena, struct tenon_string text)
{
    const char *words = spell_keeping_case(arena, text);
    struct text name = text_new(arena);

    for (const char *at = words; *at; at++) {
        if (at > words && starts_word(at))
            end_word(&name);
        text_add_char(&name, *at);
    }
    return lower_case(arena, name.data);
}

const char *upper_case(struct arena *arena, const char *name)
{
    char *copy = arena_copy(arena, name, strlen(name));

    for (char *at = copy; *at; at++)
        if (is_lower((unsigned char)*at))
            *at = (char)(*at - 'a' + 'A');
    return copy;
}

const char *lower_case(struct arena *arena, const char *name)
{
    char *copy = arena_copy(arena, name, strlen(name));

    for (char *at = copy; *at; at++)
        if (is_upper((unsigned char)*at))
            *at = (char)(*at - 'A' + 'a');
    return copy;
}

bool is_plain_identifier(struct tenon_string text)
{
    const unsigned char *c = (const unsigned char *)text.data;

    if (text.size == 0 || is_digit(c[0]) || (c[0] == '_' && (text.size == 1 || is_upper(c[1]))))
        return false;
    for (size_t i = 0; i < text.size; i++)
        if (!is_alphanumeric(c[i]) && (c[i] != '_' || (i && c[i - 1] == '_')))
            return false;
    return true;
}

/* FNV-1a. Users' code spells its results, so it must never change. */
uint32_t hash_spelling(struct tenon_string text)
{
    uint32_t hash = 2166136261u;

    for (size_t i = 0; i < text.size; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 16777619u;
    return hash;
}

static const char *with_digits(struct arena *arena, const char *name, int width, uint32_t number)
{
    const char *separator = name[strlen(name) - 1] == '_' ? "" : "_";
    const char *hashed = arena_printf(arena, "%s%s%0*" PRIx32, name, separator, width, number);

    return strcmp(name, upper_case(arena, name)) == 0 ? upper_case(arena, hashed) : hashed;
}

const char *with_hash(struct arena *arena, const char *name, uint32_t hash)
{
    return with_digits(arena, name, 4, (hash ^ (hash >> 16)) & 0xffff);
}

const char *with_long_hash(struct arena *arena, const char *name, uint32_t hash)
{
    return with_digits(arena, name, 8, hash);
}

const char *title_as_name(struct arena *arena, const struct node *title)
{
    if (!title || title->text.size == 0 || title->text.size > LONGEST_TITLE)
        return NULL;

    const char *name = spell_snake_case(arena, title->text);

    return strlen(name) <= LONGEST_TITLE ? name : NULL;
}

const char *join_words(struct arena *arena, const char *stem, const char *word)
{
    if (!stem[0] || !word[0])
        return stem[0] ? stem : word;
    return arena_printf(arena, "%s%s%s", stem, stem[strlen(stem) - 1] == '_' ? "" : "_", word);
}

static bool starts_with(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

const char *as_member_name(struct arena *arena, const char *words, const char *macro_prefix)
{
    /* No such macro ends in an underscore. */
    bool could_be_macro =
        (starts_with(words, macro_prefix) || starts_with(words, "TENON_")) && words[strlen(words) - 1] != '_';

    if (is_digit((unsigned char)words[0]))
        return arena_printf(arena, "n%s", words);
    return could_be_macro ? arena_printf(arena, "%s_", words) : words;
}
