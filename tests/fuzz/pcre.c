#include "pcre.h"

#include <ctype.h>
#include <string.h>

#include "tenon/gen/scan.h"

/* Each starts and ends with a class, so that PCRE2 refuses a hyphen beside it and makes no range. */
#define SPACES "\\p{Zs}\\t-\\r\\x{2028}\\x{2029}\\x{feff}\\p{Zs}"
#define OTHERS                                                                                        \
    "\\d\\x00-\\x08\\x0e-\\x1f!-\\x9f\\xa1-\\x{167f}\\x{1681}-\\x{1fff}\\x{200b}-\\x{2027}\\x{202a}-" \
    "\\x{202e}\\x{2030}-\\x{205e}\\x{2060}-\\x{2fff}\\x{3001}-\\x{fefe}\\x{ff00}-\\x{10ffff}\\d"
#define HEX "0123456789abcdefABCDEF"

enum {
    MOST_BACKTRACKING = 20000
};

struct translation {
    struct text out;
    const char *at;
    bool in_class;
};

static bool copies(struct translation *t, const char *const *spellings)
{
    for (; *spellings; spellings++) {
        if (strncmp(t->at, *spellings, strlen(*spellings)) == 0) {
            text_add(&t->out, *spellings);
            t->at += strlen(*spellings);
            return true;
        }
    }
    return false;
}

static bool translate_escape(struct translation *t)
{
    static const char *const properties[] = {"\\p{L}", "\\P{L}", "\\p{Lu}", "\\p{Nd}",
                                             "\\P{N}", "\\p{P}", NULL};
    unsigned char letter = (unsigned char)t->at[1];
    int hex_digits = letter == 'x' ? 2 : letter == 'u' ? 4 : 0;

    if (copies(t, properties))
        return true;
    if (hex_digits && strspn(t->at + 2, HEX) >= (size_t)hex_digits)
        text_printf(&t->out, "\\x{%.*s}", hex_digits, t->at + 2);
    else if (letter == 's' || letter == 'S')
        text_printf(&t->out, t->in_class ? "%s" : "[%s]", letter == 's' ? SPACES : OTHERS);
    else if (letter == 'v')
        text_add(&t->out, "\\x0b");
    /* PCRE2 10.42 loses the wide characters of \D and \W in a negated class that has a property. */
    else if (t->in_class && (letter == 'D' || letter == 'W'))
        text_printf(&t->out, "\\%c\\x{80}-\\x{10ffff}\\%c", letter, letter);
    else if (ispunct(letter) || (letter && strchr("dDwWbBfnrtAz", letter)))
        text_printf(&t->out, "\\%c", letter);
    else
        return false;
    t->at += 2 + hex_digits;
    return true;
}

static bool translate_token(struct translation *t)
{
    static const char *const openings[] = {"(?:", "(?=", "(?!", "(?<=", "(?<!", "(?i:", "(?i)", NULL};
    char token = *t->at;

    if (token == '\\')
        return translate_escape(t);
    if (!t->in_class && token == '(' && t->at[1] == '?')
        return copies(t, openings);
    /* PCRE2 10.42 fails an empty class even where it is repeated no times. */
    if (!t->in_class && strncmp(t->at, "[]", 2) == 0)
        text_add(&t->out, "[^\\x00-\\x{10ffff}");
    else if (!t->in_class && token == '.')
        text_add(&t->out, "[^\\n\\r\\x{2028}\\x{2029}]");
    else if (t->in_class && token == '[')
        text_add(&t->out, "\\[");
    else
        text_add_char(&t->out, token);
    t->in_class = t->in_class ? token != ']' : token == '[';
    t->at++;
    return true;
}

pcre2_code *oracle_compile(struct arena *arena, const char *pattern)
{
    const uint32_t options = PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_ALLOW_EMPTY_CLASS |
                             PCRE2_NO_AUTO_POSSESS | PCRE2_NO_START_OPTIMIZE | PCRE2_NO_DOTSTAR_ANCHOR;
    struct translation t = {text_new(arena), pattern, false};
    PCRE2_SIZE offset;
    int error;

    while (*t.at)
        if (!translate_token(&t))
            return NULL;
    /* An alternative that never matches keeps PCRE2 from taking the pattern for an anchored one. */
    text_add(&t.out, "|(*FAIL)");
    return pcre2_compile((PCRE2_SPTR)t.out.data, t.out.size, options, &error, &offset, NULL);
}

/* PCRE2 folds more than ASCII, and its Unicode tables may be of another version. */
static bool is_common_ground(const char *pattern, struct tenon_string subject)
{
    bool folds = strstr(pattern, "(?i"), has_property = strstr(pattern, "\\p") || strstr(pattern, "\\P");

    for (const char *at = subject.data; at < subject.data + subject.size;) {
        uint32_t code_point = tenon_utf8_decode(&at);

        if ((folds && code_point >= 0x80) || (has_property && code_point >= 0x530))
            return false;
    }
    return true;
}

enum oracle_answer oracle_match(const pcre2_code *code, const char *pattern, struct tenon_string subject)
{
    if (!is_common_ground(pattern, subject))
        return ORACLE_UNSURE;

    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);

    pcre2_set_match_limit(limits, MOST_BACKTRACKING);

    int result = pcre2_match(code, (PCRE2_SPTR)subject.data, subject.size, 0, 0, match, limits);

    pcre2_match_data_free(match);
    pcre2_match_context_free(limits);
    return result >= 0 ? ORACLE_YES : result == PCRE2_ERROR_NOMATCH ? ORACLE_NO : ORACLE_UNSURE;
}
