#include "runtime/core/guide/oracle.h"

#include <stdlib.h>

#include "guide/guide.h"
#include "guide/steering.h"
#include "runtime/core/guide/likeness.h"
#include "support/random.h"

enum {
    PEEKS = 8, /* about so many in one run */
    DETOUR_ODDS = 16,
    MOST_DETOURS = 32,
    PIECES_UP_TO = 4096 /* bytes of text: comparing them takes quadratic time */
};

struct trial {
    struct arena *arena;
    const struct tenon_definition *definition;
    const struct tenon_parser *options;
    struct tenon_string json;
    uint64_t *random;
    struct tenon_value final;
    struct stream_findings findings;
};

struct manner {
    size_t most_bytes; /* in a chunk */
    size_t memory;
    bool listens, peeks;
};

struct ending {
    enum tenon_status status;
    const char *verdict; /* the status and the violations, as text */
    bool has_stopped;
    size_t taken;
};

static void require(struct trial *t, bool holds, const char *promise)
{
    if (!holds && !t->findings.failure)
        t->findings.failure = promise;
}

/* The memory is a block of its own, so that a sanitizer sees any overrun. */
static struct tenon_parser new_parser(const struct trial *t, size_t size)
{
    struct tenon_parser parser = *t->options;

    parser.memory = malloc(size + 1);
    parser.capacity = parser.memory ? size : 0;
    parser.used = 0;
    parser.needs_all_violations = true;
    return parser;
}

static const char *verdict_of(struct arena *arena, enum tenon_status status,
                              const struct tenon_parser *parser)
{
    struct text text = text_new(arena);

    text_add(&text, tenon_status_name(status));
    for (size_t i = 0; i < parser->violation_count; i++) {
        const struct tenon_violation *v = &parser->violations[i];

        text_printf(&text, "\n%d %s %s %s %zu %s", v->stage, v->path, v->code, v->keyword, v->offset,
                    v->message);
    }
    return text.data;
}

static void hear_piece(const struct tenon_listener *listener, const char *path, const void *piece)
{
    struct trial *t = listener->context;

    if (t->findings.is_accepted && t->json.size <= PIECES_UP_TO) {
        t->findings.piece_count++;
        require(t, piece_agrees(t->arena, path, tenon_held(t->definition->root, piece), t->final),
                arena_printf(t->arena, "the piece at %s is the final value there", path));
    }
}

static void check_peek(struct trial *t, struct tenon_stream *stream, void *so_far, size_t fed,
                       bool has_all_memory)
{
    bool is_shown = tenon_stream_peek(stream, so_far);
    const char *place = arena_printf(t->arena, "the peek after %zu bytes agrees with the final value", fed);

    if (!t->findings.is_accepted || !has_all_memory)
        return;
    if (is_shown)
        require(t,
                peek_agrees(t->arena, stream, tenon_held(t->definition->root, so_far), t->final,
                            &t->findings.finished_count),
                place);
    else
        require(t, !tenon_stream_is_finished(stream, ""), place);
}

static struct ending run_stream(struct trial *t, struct manner manner)
{
    struct tenon_parser parser = new_parser(t, manner.memory);
    void *out = arena_alloc(t->arena, 1, t->definition->size);
    bool has_all_memory = manner.memory >= tenon_stream_memory_bound(t->definition, t->json.size) +
                                               TENON_MEMORY_FOR_ALL_VIOLATIONS;
    struct ending ending = {.has_stopped = false};
    struct tenon_stream stream;

    tenon_stream_start(t->definition, &stream, &parser);
    if (manner.listens)
        tenon_stream_listen(&stream, (struct tenon_listener){.hear = hear_piece, .context = t});
    for (size_t fed = 0, size; fed < t->json.size && !ending.has_stopped; fed += size) {
        size = 1 + random_below(t->random, manner.most_bytes);
        size = size < t->json.size - fed ? size : t->json.size - fed;
        ending.has_stopped = !tenon_stream_feed(&stream, t->json.data + fed, size);
        if (manner.peeks && random_below(t->random, t->json.size) < PEEKS * size)
            check_peek(t, &stream, out, fed + size, has_all_memory);
    }
    tenon_stream_text(&stream, &ending.taken);
    ending.status = tenon_stream_finish(&stream, out);
    ending.verdict = verdict_of(t->arena, ending.status, &parser);
    if (ending.status == TENON_ACCEPTED && t->findings.is_accepted)
        require(t, values_are_equal(tenon_held(t->definition->root, out), t->final),
                "finish gives the parsed value");
    require(t, ending.status != TENON_REJECTED || parser.violation_count, "a rejection has a violation");
    free(parser.memory);
    return ending;
}

static void require_same_ending(struct trial *t, struct ending a, struct ending b)
{
    if (a.has_stopped != b.has_stopped || a.taken != b.taken || strcmp(a.verdict, b.verdict) != 0)
        require(t, false,
                arena_printf(t->arena, "the manner changes nothing: after %zu, %s; but after %zu, %s",
                             a.taken, a.verdict, b.taken, b.verdict));
}

/* Tries another part of the text here, and comes back. */
static void take_detour(struct trial *t, struct tenon_guide *guide)
{
    size_t from = random_below(t->random, t->json.size), size = t->json.size - from;
    struct tenon_guide kept;

    size = size < t->json.size - guide->size ? size : t->json.size - guide->size;
    tenon_guide_keep(guide);
    kept = *guide;
    memcpy(guide->course->text + guide->size, t->json.data + from, size);
    tenon_guide_follow(guide, guide->size + (uint32_t)size);
    *guide = kept;
    memcpy(guide->course->text, t->json.data, t->json.size);
}

/* Until the first detour no level is kept, so those levels are also held to their bound. */
static void check_backtracking(struct trial *t, struct ending ending, size_t memory)
{
    struct tenon_parser parser = new_parser(t, tenon_aligned((MOST_DETOURS + 1) * memory));
    struct tenon_course course = {.definition = t->definition, .parser = &parser, .floor = parser.memory};
    struct tenon_guide guide;
    size_t detours = 0, bound = tenon_guide_memory_bound(t->definition, t->json.size);

    course.text =
        memcpy(arena_alloc(t->arena, 1, t->json.size + TENON_GUIDE_PADDING), t->json.data, t->json.size);
    tenon_guide_start(&guide, &course, parser.memory + parser.capacity);
    while (guide.size < t->json.size && tenon_guide_follow(&guide, guide.size + 1)) {
        require(t, detours || (size_t)(parser.memory + parser.capacity - tenon_guide_top(&guide)) <= bound,
                "the levels keep to their bound");
        if (random_below(t->random, DETOUR_ODDS) == 0 && detours++ < MOST_DETOURS)
            take_detour(t, &guide);
    }
    require(t, guide.size == ending.taken && (guide.mode == TENON_STOPPED) == ending.has_stopped,
            "detours leave no trace");
    free(parser.memory);
}

static void check_manners(struct trial *t, struct ending first, size_t memory)
{
    struct ending starved =
        run_stream(t, (struct manner){16, random_below(t->random, 4096 + 4 * t->json.size), true, true});

    require_same_ending(t, first, run_stream(t, (struct manner){8, memory, false, false}));
    require_same_ending(t, first, run_stream(t, (struct manner){100, memory, false, false}));
    require_same_ending(t, first, run_stream(t, (struct manner){8, memory, false, true}));
    if (starved.status != TENON_OUT_OF_MEMORY)
        require_same_ending(t, first, starved);
    if (!strstr(first.verdict, "output_too_large") && first.status != TENON_MISUSE)
        check_backtracking(t, first, memory);
}

struct stream_findings check_stream(struct arena *arena, const struct tenon_definition *definition,
                                    const struct tenon_parser *options, struct tenon_string json,
                                    uint64_t *random)
{
    void *final = arena_alloc(arena, 1, definition->size);
    struct trial t = {arena, definition, options, json, random, .final = tenon_held(definition->root, final)};
    struct tenon_parser parser =
        new_parser(&t, tenon_memory_bound(definition, json.size) + TENON_MEMORY_FOR_ALL_VIOLATIONS);
    enum tenon_status status = tenon_parse(definition, &parser, json.data, json.size, final);
    size_t memory = tenon_stream_memory_bound(definition, json.size) + TENON_MEMORY_FOR_ALL_VIOLATIONS;
    struct ending first;

    t.findings.is_accepted = status == TENON_ACCEPTED;
    first = run_stream(&t, (struct manner){1, memory, true, false});
    t.findings.has_stopped = first.has_stopped;
    t.findings.taken = first.taken;
    if (first.has_stopped)
        require(&t, first.status == status && status != TENON_ACCEPTED,
                arena_printf(arena, "only what a parse rejects is stopped: after %zu, %s", first.taken,
                             first.verdict));
    else
        require(&t, strcmp(first.verdict, verdict_of(arena, status, &parser)) == 0,
                "finish gives what a parse gives");
    check_manners(&t, first, memory);
    free(parser.memory);
    return t.findings;
}
