#include "driver/press.h"

#include "emit/gbnf/excerpt.h"
#include "emit/gbnf/gbnf.h"
#include "support/digest.h"
#include "support/pieces.h"

enum {
    MOST_WHOLE_BYTES = 8 << 20
};

/*
 * It stands before a record's members, in "properties", and after them, in "additionalProperties" or in
 * "propertyOrdering". So what lies between two marks belongs to one type, or leads from one to the next.
 */
#define SCHEMA_MARK "ropert"

struct pressed_text {
    const char *const *pieces;
    const char *sha256, *whole;
};

/* An entry's texts. */
struct sheet {
    struct pressed_text *schemas[TENON_ROUTE_COUNT], *grammar; /* NULL for a route that it lacks */
    route_set left, skipped;                                   /* yet to be tried; and tried in vain */
    bool is_answerable;
};

struct press {
    struct arena *arena;
    struct memo *memo;
    struct table books; /* by joint model */
    struct piece_store store;
    struct table texts; /* by digest */
    size_t size;        /* of those */
};

static struct pressed_text *keep_text(struct press *press, const char *text, const char *sha256,
                                      const char *mark)
{
    struct pressed_text *kept = table_get(&press->texts, sha256, strlen(sha256));

    if (!kept) {
        kept = NEW(press->arena, struct pressed_text);
        *kept = (struct pressed_text){.pieces = cut_into_pieces(&press->store, text, mark), .sha256 = sha256};
        table_put(press->arena, &press->texts, sha256, strlen(sha256), kept);
        press->size += strlen(text);
    }
    return kept;
}

/* The findings are made only if there is something to report. */
static void explain_obstacles(struct diagnostics *diagnostics, const struct entry *entry,
                              enum tenon_route route)
{
    struct arena scratch = arena_beside(entry->arena);
    struct entry passing = *entry;

    passing.arena = &scratch;

    const struct dialect *dialect = lower_to_route(&passing, route);

    report_obstacles(diagnostics, dialect, dialect->schema ? SEVERITY_WARNING : SEVERITY_ERROR);
    arena_free(&scratch);
}

/* Also for the later routes that are lowered alike. */
static void press_dialect(struct press *press, struct press_job *job, struct sheet *sheet,
                          enum tenon_route route)
{
    struct dialect dialect = lower_quietly(job->entry, route, press->memo);
    struct pressed_text *text =
        dialect.schema ? keep_text(press, dialect.schema, sha256_of(press->arena, string_of(dialect.schema)),
                                   SCHEMA_MARK)
                       : NULL;

    for (enum tenon_route alike = route; alike < TENON_ROUTE_COUNT; alike++) {
        if (!(sheet->left & ROUTE_BIT(alike)) || !are_lowered_alike(route, alike))
            continue;
        sheet->left &= ~ROUTE_BIT(alike);
        sheet->schemas[alike] = text;
        sheet->skipped |= text ? 0 : ROUTE_BIT(alike);
        if (job->needed && dialect.has_obstacle)
            explain_obstacles(&job->found, job->entry, alike);
    }
}

static void press_canonical(struct press *press, const struct entry *entry, struct sheet *sheet)
{
    sheet->schemas[TENON_ROUTE_NONE] =
        keep_text(press, lower_quietly(entry, TENON_ROUTE_NONE, press->memo).schema,
                  entry->parser->schema_sha256, SCHEMA_MARK);
}

static const struct rule_book *book_of(struct press *press, const struct model *model)
{
    const struct rule_book *book = table_get(&press->books, &model, sizeof model);

    if (!book)
        table_put(press->arena, &press->books, &model, sizeof model, book = write_rule_book(model));
    return book;
}

static void press_grammar(struct press *press, const struct entry *entry, struct sheet *sheet)
{
    const struct rule_book *book = entry->definition->is_joint ? book_of(press, entry->model) : NULL;
    struct arena scratch = arena_beside(press->arena);
    struct entry passing = *entry;

    passing.arena = &scratch;

    struct tenon_string grammar = book ? excerpt_gbnf(&passing, book) : emit_gbnf(&passing);

    sheet->grammar = keep_text(press, grammar.data, sha256_of(press->arena, grammar), GBNF_PARAGRAPH);
    sheet->is_answerable = is_answerable(&passing);
    arena_free(&scratch);
}

/* Sets one of the two. */
static void give_text(const struct press *press, struct pressed_text *text, const char **whole,
                      const char *const **pieces)
{
    if (press->size > MOST_WHOLE_BYTES)
        *pieces = text->pieces;
    else
        *whole = text->whole = text->whole ? text->whole : join_pieces(press->arena, text->pieces);
}

static const struct routing *routing_of(const struct press *press, const struct entry *entry,
                                        const struct sheet *sheet)
{
    struct routing *routing = NEW(press->arena, struct routing);
    struct tenon_protocol *protocol = NEW(press->arena, struct tenon_protocol);
    struct tenon_dialect *dialects = NEW_ARRAY(press->arena, struct tenon_dialect, TENON_ROUTE_COUNT);
    const char *const *grammar_pieces = NULL;

    protocol->definition = entry->parser;
    protocol->dialects = dialects;
    give_text(press, sheet->schemas[TENON_ROUTE_NONE], &protocol->schema, &protocol->schema_pieces);
    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        struct tenon_dialect *dialect = &dialects[protocol->dialect_count];

        if (!sheet->schemas[route])
            continue;
        *dialect = (struct tenon_dialect){.route = route, .schema_sha256 = sheet->schemas[route]->sha256};
        give_text(press, sheet->schemas[route], &dialect->schema, &dialect->pieces);
        protocol->dialect_count++;
    }
    give_text(press, sheet->grammar, &routing->grammar, &grammar_pieces);
    if (sheet->is_answerable) {
        protocol->grammar = routing->grammar;
        protocol->grammar_pieces = grammar_pieces;
        protocol->grammar_sha256 = sheet->grammar->sha256;
    }
    routing->protocol = protocol;
    routing->skipped = sheet->skipped;
    return routing;
}

void press_entries(struct arena *arena, struct press_job *jobs, size_t count)
{
    struct press press = {.arena = arena, .memo = new_memo(arena), .store.arena = arena};
    struct sheet *sheets = NEW_ARRAY(arena, struct sheet, count);

    for (size_t i = 0; i < count; i++) {
        sheets[i].left = jobs[i].needed ? jobs[i].needed : EVERY_ROUTE;
        press_canonical(&press, jobs[i].entry, &sheets[i]);
        press_grammar(&press, jobs[i].entry, &sheets[i]);
    }
    /* A route at a time, as the memo of one is of no use to another. */
    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        clear_memo(press.memo);
        for (size_t i = 0; i < count; i++)
            if (sheets[i].left & ROUTE_BIT(route))
                press_dialect(&press, &jobs[i], &sheets[i], route);
    }
    clear_memo(press.memo);
    for (size_t i = 0; i < count; i++)
        jobs[i].routing =
            sheets[i].skipped & jobs[i].needed ? NULL : routing_of(&press, jobs[i].entry, &sheets[i]);
}
