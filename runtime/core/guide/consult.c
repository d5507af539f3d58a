#include "guide/consult.h"

#include "engine/reshape.h"
#include "guide/level.h"

struct tenon_judgement tenon_guide_judgement(const struct tenon_guide *guide, struct tenon_parser *parser,
                                             struct tenon_memory memory)
{
    struct tenon_judgement judgement;

    memset(&judgement, 0, sizeof judgement);
    judgement.definition = guide->course->definition;
    judgement.parser = parser;
    judgement.memory = memory;
    judgement.sees_defaults = true;
    judgement.work.budget = tenon_work_budget(guide->size);
    return judgement;
}

struct tenon_parser tenon_deaf_parser(const struct tenon_course *course)
{
    /* Once the first stage has failed, no later one reports. */
    static const struct tenon_violation earliest = {TENON_STAGE_ENVELOPE, "", "", "", "", 0, 0, 0};
    struct tenon_parser parser = *course->parser;

    parser.violations = &earliest;
    parser.violation_count = 1;
    return parser;
}

/* The text is in the route's shape for that type. */
static size_t walk_shaped_as(struct tenon_judgement *judgement, struct tenon_string value,
                             const struct tenon_type *type, const struct tenon_member *member, void *holder,
                             const struct tenon_path *path)
{
    unsigned char *high = judgement->memory.high;
    struct tenon_walk walk;
    bool has_ended;

    if (tenon_answer_shapes(judgement->definition, judgement->parser->route) &&
        (*value.data == '{' || *value.data == '[')) {
        char *canonical = (char *)tenon_scratch(&judgement->memory, value.size);

        judgement->out_of_memory |= !canonical;
        if (!canonical || !tenon_reshape_part(judgement, value.data, value.size, canonical, type, path))
            return SIZE_MAX;
        value.data = canonical;
    }
    has_ended = tenon_start_walk(&walk, judgement, value.data, value.size) &&
                tenon_walk_member(&walk, tenon_spot_at(walk.reader.text, path), member, holder);
    judgement->memory.high = high;
    return has_ended ? walk.violations : SIZE_MAX;
}

size_t tenon_walk_span(struct tenon_judgement *judgement, struct tenon_string value,
                       const struct tenon_member *member, void *holder, const struct tenon_path *path)
{
    return walk_shaped_as(judgement, value, member->type, member, holder, path);
}

size_t tenon_walk_children(struct tenon_judgement *judgement, struct tenon_string value,
                           const struct tenon_type *type, void *place)
{
    struct tenon_type unchecked = *type;
    struct tenon_member member = tenon_lone_member(&unchecked);

    unchecked.assertion_count = 0;
    unchecked.allowed = NULL;
    unchecked.constraints &= ~(TENON_HAS_ASSERTIONS | TENON_HAS_VALUES);
    return walk_shaped_as(judgement, value, type, &member, place, NULL);
}

enum tenon_stop tenon_consult(struct tenon_guide *guide, const struct tenon_type *type,
                              struct tenon_span value)
{
    struct tenon_parser parser = tenon_deaf_parser(guide->course);
    struct tenon_judgement judgement = tenon_guide_judgement(guide, &parser, tenon_spare_memory(guide));
    struct tenon_member member = tenon_lone_member(type);
    bool fits;

    judgement.work.spent = guide->work;
    fits = !tenon_spend_work(&judgement, value.end - value.start) ||
           tenon_walk_span(&judgement, tenon_text_in(guide, value), &member, NULL, NULL) == 0;
    guide->work = judgement.work.spent;
    if (judgement.out_of_memory)
        return TENON_STOP_MEMORY;
    return fits || judgement.too_complex ? TENON_GOES_ON : TENON_STOP_CLOSED;
}
