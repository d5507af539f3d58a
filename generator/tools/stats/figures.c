#include "tools/stats/figures.h"

#include <inttypes.h>

double share_of(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

const char *spell_count(struct arena *arena, uint64_t count)
{
    if (count < 1000)
        return arena_printf(arena, "%" PRIu64, count);
    return arena_printf(arena, "%s,%03" PRIu64, spell_count(arena, count / 1000), count % 1000);
}

const char *spell_amount(struct arena *arena, uint64_t count, const char *noun)
{
    return arena_printf(arena, "%s %s%s", spell_count(arena, count), noun, count == 1 ? "" : "s");
}

const char *spell_share(struct arena *arena, uint64_t part, uint64_t whole)
{
    double percent = 100 * share_of(part, whole);

    if (whole == 0)
        return "-";
    if (part == 0 || part == whole)
        return part ? "100%" : "0%";
    if (percent < 0.1 || percent > 99.9)
        return percent < 0.1 ? "<0.1%" : ">99.9%";
    return arena_printf(arena, "%.1f%%", percent);
}

const char *spell_duration(struct arena *arena, uint64_t ns)
{
    static const struct {
        const char *name;
        double ns, limit;
    } units[] = {{"ns", 1, 999.5},  {"µs", 1e3, 999.5}, {"ms", 1e6, 999.5},
                 {"s", 1e9, 999.5}, {"min", 60e9, 120}, {"h", 3600e9, 999.5}};

    for (size_t i = 0; i < COUNT_OF(units); i++)
        if ((double)ns / units[i].ns < units[i].limit)
            return arena_printf(arena, "%.3g %s", (double)ns / units[i].ns, units[i].name);
    return arena_printf(arena, "%s h", spell_count(arena, ns / 3600000000000));
}
