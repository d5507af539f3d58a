#include "formats.h"

#include <string.h>

#include "tenon/gen/tables.h"

TENON_BEGIN_TABLES
#include "formats.inc"
TENON_END_TABLES

const struct format_automaton *tenon_format_automaton(const char *name)
{
    for (size_t i = 0; i < sizeof automata / sizeof *automata; i++)
        if (strcmp(automata[i]->name, name) == 0)
            return automata[i];
    return NULL;
}
