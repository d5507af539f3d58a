#include "emit/c/pattern.h"

static void emit_table(struct writer *w, const char *type, const char *c_name, const char *suffix,
                       const uint32_t *numbers, size_t count)
{
    open_block(w, "static const %s %s_%s[] =", type, c_name, suffix);
    write_numbers(w, numbers, count);
    close_block(w, ";");
}

static void emit_columns(struct writer *w, const struct tenon_pattern *automaton, const char *c_name)
{
    open_block(w, "static const uint64_t %s_columns[] =", c_name);
    for (size_t i = 0; i < automaton->class_count; i++)
        write_line(w, "0x%0*" PRIx64 "u,", (int)automaton->state_count, automaton->columns[i]);
    close_block(w, ";");
}

static void emit_tables(struct writer *w, const struct tenon_pattern *automaton, const char *c_name)
{
    size_t count = (size_t)automaton->class_count * automaton->state_count;
    uint32_t ascii[0x80], *next = NEW_ARRAY(w->text.arena, uint32_t, count);

    for (size_t i = 0; i < COUNT_OF(ascii); i++)
        ascii[i] = automaton->ascii_classes[i];
    for (size_t i = 0; i < count; i++)
        next[i] = automaton->next[i];
    emit_table(w, "uint8_t", c_name, "ascii", ascii, COUNT_OF(ascii));
    emit_table(w, "uint32_t", c_name, "wide", automaton->wide_classes, automaton->wide_count);
    if (automaton->places)
        emit_table(w, "uint32_t", c_name, "places", automaton->places,
                   (TENON_PLACES_TAKERS + automaton->class_count + 2 * (size_t)automaton->link_count) *
                       automaton->word_count);
    else
        emit_table(w, "uint16_t", c_name, "next", next, count);
    if (automaton->columns)
        emit_columns(w, automaton, c_name);
}

/* The members are given in order, not by name, so that this is also C++. */
static void emit_automaton(struct writer *w, const struct tenon_pattern *automaton, const char *c_name,
                           const char *also_name)
{
    const char *source = automaton->source ? c_string(w, string_of(automaton->source)) : "NULL";

    emit_tables(w, automaton, c_name);
    open_block(w, "static const struct tenon_pattern %s =", c_name);
    write_line(w, "%s,", source);
    write_line(w, "%s_ascii, %s_wide, %s%s,", c_name, c_name, automaton->places ? "NULL" : c_name,
               automaton->places ? "" : "_next");
    write_line(w, "%u, %u, %u, /* wide ranges, classes, states */", automaton->wide_count,
               automaton->class_count, automaton->state_count);
    write_line(w, "%u, %u, /* start, straight states */", automaton->start, automaton->straight_count);
    write_line(w, "%uu, %uu, /* length */", automaton->min_length, automaton->max_length);
    write_line(w, "%s%s,", also_name ? "&" : "", also_name ? also_name : "NULL");
    write_line(w, "%s%s, %u, %u, /* places, words, links */", automaton->places ? c_name : "NULL",
               automaton->places ? "_places" : "", automaton->word_count, automaton->link_count);
    if (automaton->columns)
        write_line(w, "TENON_FOR_SPEED ? %s_columns : NULL,", c_name);
    else
        write_line(w, "NULL,");
    close_block(w, ";");
    write_blank_line(w);
}

void emit_pattern(struct writer *w, const struct pattern *pattern, const char *c_name)
{
    LIST(const struct tenon_pattern *) parts = {0};
    const char *also_name = NULL;

    for (const struct tenon_pattern *part = &pattern->automaton; part; part = part->also)
        LIST_PUSH(w->text.arena, parts, part);
    for (size_t i = parts.count; i-- > 0;) {
        const char *name = i ? arena_printf(w->text.arena, "%s_also%zu", c_name, i) : c_name;

        emit_automaton(w, parts.items[i], name, also_name);
        also_name = name;
    }
}
