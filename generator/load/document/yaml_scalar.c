#include "load/document/yaml_scalar.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

static bool is_spelt(const char *text, const char *lower, const char *capital, const char *upper)
{
    return strcmp(text, lower) == 0 || strcmp(text, capital) == 0 || strcmp(text, upper) == 0;
}

static bool is_all(const char *text, const char *characters)
{
    return text[0] && !text[strspn(text, characters)];
}

static const char *skip_sign(const char *text)
{
    return text + (text[0] == '+' || text[0] == '-');
}

/* The JSON spelling of a decimal number, or NULL if the text is none. */
static const char *spell_decimal(struct arena *arena, const char *text)
{
    const char *whole = skip_sign(text);
    size_t whole_size = strspn(whole, DIGITS);
    const char *fraction = whole + whole_size + (whole[whole_size] == '.');
    size_t fraction_size = strspn(fraction, DIGITS);
    const char *exponent = fraction + fraction_size;

    if (whole_size + fraction_size == 0)
        return NULL;
    if (*exponent && !((*exponent == 'e' || *exponent == 'E') && is_all(skip_sign(exponent + 1), DIGITS)))
        return NULL;
    for (; whole_size > 0 && *whole == '0'; whole_size--)
        whole++;
    return arena_printf(arena, "%s%s%.*s%s%s", text[0] == '-' ? "-" : "", whole_size ? "" : "0",
                        (int)whole_size, whole, fraction_size ? "." : "", fraction);
}

static int base_of(const char *text)
{
    if (strncmp(text, "0x", 2) == 0 && is_all(text + 2, "0123456789abcdefABCDEF"))
        return 16;
    return strncmp(text, "0o", 2) == 0 && is_all(text + 2, "01234567") ? 8 : 10;
}

static bool resolve_number(struct arena *arena, struct node *node)
{
    const char *text = node->text.data;
    int base = base_of(text);

    errno = 0;

    unsigned long long value = base == 10 ? 0 : strtoull(text + 2, NULL, base);

    if (errno)
        return false;
    text = base == 10 ? spell_decimal(arena, text) : arena_printf(arena, "%llu", value);
    if (text) {
        node->kind = NODE_NUMBER;
        node->text = string_of(text);
    }
    return true;
}

/* See find_non_finite for the text. */
static void make_null(struct node *node, const char *text)
{
    node->kind = NODE_NULL;
    node->text = string_of(text);
}

bool resolve_plain_scalar(struct arena *arena, struct node *node)
{
    const char *text = node->text.data;

    node->truth = is_spelt(text, "true", "True", "TRUE");
    if (node->truth || is_spelt(text, "false", "False", "FALSE"))
        node->kind = NODE_BOOLEAN;
    else if (!text[0] || strcmp(text, "~") == 0 || is_spelt(text, "null", "Null", "NULL"))
        make_null(node, "");
    else if (is_spelt(skip_sign(text), ".inf", ".Inf", ".INF"))
        make_null(node, text[0] == '-' ? "-Infinity" : "Infinity");
    else if (is_spelt(text, ".nan", ".NaN", ".NAN"))
        make_null(node, "NaN");
    else
        return resolve_number(arena, node);
    return true;
}
