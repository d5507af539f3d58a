#include "tools/validate/bulk.h"

#include "engine/plain.h"
#include "engine/start.h"
#include "judgement.h"

enum {
    MOST_BULK_BYTES = 256 * 1024,
    BULK_MEMORY_SIZE = 2 * MOST_BULK_BYTES
};

struct bulk {
    const struct tenon_definition *definition;
    struct tenon_parser parser;
    struct tenon_judgement judgement;
    struct tenon_walk walk;
    struct tenon_memory spare; /* what the copy leaves */
};

struct bulk *new_bulk(struct arena *arena, const struct tenon_definition *definition,
                      const struct tenon_parser *parser)
{
    struct bulk *bulk = NEW(arena, struct bulk);

    bulk->definition = definition;
    bulk->parser = *parser;
    bulk->parser.memory = arena_alloc(arena, BULK_MEMORY_SIZE, 1);
    bulk->parser.capacity = BULK_MEMORY_SIZE;
    return bulk;
}

static char *end_in_copy(const struct tenon_reader *reader, const struct line *line)
{
    return reader->text + (line->text.data - reader->input) + line->text.size;
}

bool load_bulk(struct bulk *bulk, const struct line *lines, size_t count)
{
    const char *input = lines->text.data;
    size_t size = (size_t)(lines[count - 1].text.data - input) + lines[count - 1].text.size;
    struct tenon_walk *walk = &bulk->walk;

    /* With no payload to count, each line gets the least work that any payload gets. */
    bulk->judgement = tenon_begin_judgement(bulk->definition, &bulk->parser, NULL, 0, NULL);
    if (size > MOST_BULK_BYTES || !tenon_start_walk(walk, &bulk->judgement, input, size) ||
        walk->reader.expected)
        return false;
    bulk->spare = bulk->judgement.memory;
    /* The bitmap stops at a line's end already, as it must at the NUL that ends a text. */
    for (size_t i = 0; i < count; i++)
        *end_in_copy(&walk->reader, &lines[i]) = '\0';
    return true;
}

bool bulk_accepts(struct bulk *bulk, const struct line *line)
{
    struct tenon_judgement *judgement = &bulk->judgement;
    struct tenon_walk *walk = &bulk->walk;
    char *end = end_in_copy(&walk->reader, line), *at = end - line->text.size;

    if (line->too_long)
        return false;
    judgement->memory = bulk->spare;
    judgement->work.spent = 0;
    judgement->out_of_memory = judgement->too_complex = false;
    walk->reader.size = (size_t)(end - walk->reader.text);
    tenon_begin_walk(walk);
    walk->quiet = true;
    at = tenon_take_value(walk, tenon_skip_space(at), NULL, bulk->definition->root, NULL);
    return (at == end || tenon_ends_text(&walk->reader, at)) && !walk->violations &&
           walk->rounding == TENON_ROUNDING_NONE && !tenon_is_halted(walk);
}
