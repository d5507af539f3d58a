/* A pattern's automata as constant C. */
#include "emit/c/tables.h"

static const char *declare_numbers(struct constants *constants, const char *type, const char *noun,
                                   const uint32_t *numbers, size_t count)
{
    const char *name = new_constant_name(constants, noun);

    open_block(constants->w, "static const %s %s[] =", type, name);
    write_numbers(constants->w, numbers, count);
    close_block(constants->w, ";");
    return name;
}

static void add_classes_and_states(struct constants *constants, struct initialiser *fields,
                                   const struct tenon_pattern *automaton)
{
    size_t count = (size_t)automaton->class_count * automaton->state_count;
    uint32_t ascii[0x80], *next = NEW_ARRAY(fields->arena, uint32_t, count);

    for (size_t i = 0; i < COUNT_OF(ascii); i++)
        ascii[i] = automaton->ascii_classes[i];
    for (size_t i = 0; i < count; i++)
        next[i] = automaton->next[i];
    add_field(fields, "ascii_classes",
              declare_numbers(constants, "uint8_t", "ascii_classes", ascii, COUNT_OF(ascii)));
    add_field(fields, "wide_classes",
              declare_numbers(constants, "uint32_t", "wide_classes", automaton->wide_classes,
                              automaton->wide_count));
    if (!automaton->places)
        add_field(fields, "next", declare_numbers(constants, "uint16_t", "next_states", next, count));
    add_count(fields, "wide_count", automaton->wide_count);
    add_count(fields, "class_count", automaton->class_count);
    add_count(fields, "state_count", automaton->state_count);
    add_count(fields, "start", automaton->start);
    add_count(fields, "straight_count", automaton->straight_count);
}

/* A build for size leaves them to the linker. */
static const char *declare_columns(struct constants *constants, const struct tenon_pattern *automaton)
{
    struct initialiser columns = {.arena = constants->w->text.arena};

    for (size_t i = 0; i < automaton->class_count; i++)
        add_item(&columns, arena_printf(columns.arena, "0x%0*" PRIx64 "u", (int)automaton->state_count,
                                        automaton->columns[i]));
    return arena_printf(columns.arena, "TENON_FOR_SPEED ? %s : NULL",
                        declare_array(constants, "uint64_t", "columns", &columns));
}

static const char *declare_automaton(struct constants *constants, const struct tenon_pattern *automaton,
                                     const char *also)
{
    struct initialiser fields = {.arena = constants->w->text.arena};
    size_t set_count = TENON_PLACES_TAKERS + automaton->class_count + 2 * (size_t)automaton->link_count;

    add_field(&fields, "source", c_text(constants->w, automaton->source));
    add_classes_and_states(constants, &fields, automaton);
    add_count(&fields, "min_length", automaton->min_length);
    add_count(&fields, "max_length", automaton->max_length);
    add_field(&fields, "also", also);
    if (automaton->places)
        add_field(&fields, "places",
                  declare_numbers(constants, "uint32_t", "places", automaton->places,
                                  set_count * automaton->word_count));
    add_count(&fields, "word_count", automaton->word_count);
    add_count(&fields, "link_count", automaton->link_count);
    add_field(&fields, "columns", automaton->columns ? declare_columns(constants, automaton) : NULL);
    return declare_constant(constants, "struct tenon_pattern", "pattern", braced(&fields));
}

const char *declare_automata(struct constants *constants, const struct pattern *pattern)
{
    LIST(const struct tenon_pattern *) parts = {0};
    const char *reference = NULL;

    for (const struct tenon_pattern *part = &pattern->automaton; part; part = part->also)
        LIST_PUSH(constants->w->text.arena, parts, part);
    for (size_t i = parts.count; i-- > 0;)
        reference = declare_automaton(constants, parts.items[i], reference);
    return reference;
}
