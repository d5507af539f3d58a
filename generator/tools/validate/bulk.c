#include "tools/validate/bulk.h"

#include "engine/plain.h"
#include "judgement.h"

/* A copy grows while lines pass, so little is copied in vain. The largest still fits the fastest cache. */
enum {
    FIRST_COPY_SIZE = 2 * 1024,
    LARGEST_COPY_SIZE = 16 * 1024
};

static size_t size_through(const struct line *first, const struct line *last)
{
    return (size_t)(last->text.data - first->text.data) + last->text.size;
}

/* Takes a line's text in the copy, up to the NUL that ends it. */
static bool accepts(struct tenon_walk *walk, char *at, const char *end)
{
    walk->reader.size = (size_t)(end - walk->reader.text);
    walk->judgement->work.spent = 0;
    at = tenon_take_other(walk, tenon_skip_space(at), NULL, walk->judgement->definition->root, NULL);
    return (at == end || tenon_ends_text(&walk->reader, at)) && !walk->violations &&
           walk->rounding == TENON_ROUNDING_NONE && !walk->judgement->out_of_memory;
}

/* One walk serves them all: a value that passes leaves nothing in it that bears on a later place in the text.
 */
static size_t count_in_one_copy(const struct tenon_definition *definition, struct tenon_parser *parser,
                                const struct line *lines, size_t count)
{
    /* With no payload to measure, each line gets the least work that any payload gets. */
    struct tenon_judgement judgement = tenon_begin_judgement(definition, parser, NULL, 0, NULL);
    struct tenon_walk walk;
    size_t accepted = 0;

    if (!tenon_start_walk(&walk, &judgement, lines->text.data, size_through(lines, &lines[count - 1])) ||
        walk.reader.expected)
        return 0;
    walk.quiet = true;
    /* The bitmap stops at a line's end already, as it must at the NUL that ends a text. */
    for (size_t i = 0; i < count; i++)
        walk.reader.text[size_through(lines, &lines[i])] = '\0';
    for (; accepted < count; accepted++) {
        char *end = walk.reader.text + size_through(lines, &lines[accepted]);

        if (!accepts(&walk, end - lines[accepted].text.size, end))
            break;
    }
    return accepted;
}

static size_t count_within(const struct line *lines, size_t count, size_t size)
{
    size_t within = 0;

    while (within < count && !lines[within].too_long && size_through(lines, &lines[within]) <= size)
        within++;
    return within;
}

size_t count_accepted(const struct tenon_definition *definition, struct tenon_parser *parser,
                      const struct line *lines, size_t count)
{
    size_t total = 0;

    tenon_parser_reset(parser);
    for (size_t size = FIRST_COPY_SIZE;; size = size < LARGEST_COPY_SIZE ? 2 * size : size) {
        size_t offered = count_within(lines + total, count - total, size);
        size_t accepted = offered ? count_in_one_copy(definition, parser, lines + total, offered) : 0;

        total += accepted;
        if (!accepted || accepted < offered)
            return total;
    }
}
