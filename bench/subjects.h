/* The schemas under test, and the parsers of each. All of them fill the struct that tenon generates. */
#ifndef BENCH_SUBJECTS_H
#define BENCH_SUBJECTS_H

#include "bench.h"
#include "tenon.h"

#ifdef __cplusplus
extern "C" {
#endif

/* X(name, schema, route) */
#define EACH_SUBJECT(X)                                   \
    X(invoice, invoice, TENON_ROUTE_NONE)                 \
    X(incident, incident, TENON_ROUTE_NONE)               \
    X(detections, detections, TENON_ROUTE_NONE)           \
    X(contacts, contacts, TENON_ROUTE_NONE)               \
    X(contacts_openai, contacts, TENON_ROUTE_OPENAI_CHAT) \
    X(plan, plan, TENON_ROUTE_NONE)                       \
    X(tallies, tallies, TENON_ROUTE_NONE)                 \
    X(orders, orders, TENON_ROUTE_NONE)                   \
    X(embedding, embedding, TENON_ROUTE_NONE)             \
    X(patch, patch, TENON_ROUTE_NONE)                     \
    X(wide, wide, TENON_ROUTE_NONE)

typedef enum tenon_status generated_parser(struct tenon_parser *parser, const char *json, size_t size,
                                           void *out);

/* The memory is aligned, and ample for any document here. */
typedef bool peer_parser(const char *json, size_t size, char *memory, void *out);

struct subject {
    generated_parser *lane, *small;
    peer_parser *simdjson, *yyjson;
    enum tenon_write_status (*write)(const void *value, char *buffer, size_t capacity, size_t *size);
    size_t size;
    enum tenon_route route;
};

#define DECLARE_SUBJECT(name, schema, route)    \
    extern const struct subject name##_subject; \
    peer_parser name##_by_simdjson, name##_by_yyjson;
EACH_SUBJECT(DECLARE_SUBJECT)

/* Parses with the lane. The parser and its violations last until the next call. */
enum tenon_status parse_with_lane(const struct subject *subject, const struct document *document,
                                  const struct tenon_parser **used);

/* The lane, --small, simdjson and yyjson, for rows whose context is a subject. */
extern const struct side parsing_sides[4];
extern const struct ratio parsing_ratios[];

#ifdef __cplusplus
}
#endif

#endif
