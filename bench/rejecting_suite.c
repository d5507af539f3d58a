/* What a fault near the end of a document costs, with its violation reported. */
#include "subjects.h"

static bool accepts(const void *context, const struct document *document, uint64_t *checksum)
{
    return parsing_sides[0].run(context, document, checksum);
}

#define DEFINE_REJECTS(name, expected)                                                         \
    static bool name(const void *context, const struct document *document, uint64_t *checksum) \
    {                                                                                          \
        const struct tenon_parser *parser;                                                     \
                                                                                               \
        (void)checksum;                                                                        \
        return parse_with_lane(context, document, &parser) == TENON_REJECTED &&                \
               parser->violations[0].stage == (expected);                                      \
    }
DEFINE_REJECTS(rejects_syntax, TENON_STAGE_SYNTAX)
DEFINE_REJECTS(rejects_structure, TENON_STAGE_STRUCTURE)
DEFINE_REJECTS(rejects_semantics, TENON_STAGE_SEMANTICS)

static const struct row rows[] = {{"invoice", &invoice_subject},
                                  {"incident-medium", &incident_subject},
                                  {"detections", &detections_subject},
                                  {"contacts-openai", &contacts_openai_subject}};

static const struct side sides[] = {
    {.name = "accept", .run = accepts},
    {.name = "syntax", .run = rejects_syntax, .variant = "syntax"},
    {.name = "structure", .run = rejects_structure, .variant = "structure"},
    {.name = "semantics", .run = rejects_semantics, .variant = "semantics"},
};

static const struct ratio ratios[] = {
    {"syntax cost", 0, 1}, {"structure cost", 0, 2}, {"semantics cost", 0, 3}, {0}};

const struct suite rejecting_suite = {
    "Rejecting, as a multiple of the time to accept", rows, COUNT(rows), sides, COUNT(sides), ratios, false};
