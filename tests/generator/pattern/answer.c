/*
 * Answers questions for the checks against other engines, a JSON line each:
 *   {"pattern" or "format": TEXT, "texts": [...]} gives {"verdicts": [...]} or {"error": TEXT},
 * and for a pattern also "plain", "matching" and "failing" where they exist.
 */
#include <jansson.h>
#include <stdlib.h>

#include "pattern/draw.h"
#include "tenon/gen/format.h"

static struct tenon_string text_of(const json_t *string)
{
    return (struct tenon_string){json_string_value(string), json_string_length(string)};
}

static void add_drawn(struct arena *arena, json_t *answer, const char *key, struct string_wish wish)
{
    uint64_t random = 1;
    struct tenon_string drawn;

    wish.max_length = UINT64_MAX;
    switch (draw_string(arena, &wish, &random, &drawn)) {
    case DRAW_FOUND:
        json_object_set_new(answer, key, json_stringn(drawn.data, drawn.size));
        break;
    case DRAW_IMPOSSIBLE:
        json_object_set_new(answer, key, json_null());
        break;
    case DRAW_GAVE_UP:
        break;
    }
}

static json_t *answer_to(struct arena *arena, const json_t *question)
{
    struct diagnostics diagnostics = {.arena = arena};
    const json_t *source = json_object_get(question, "pattern"), *texts = json_object_get(question, "texts");
    const struct pattern *pattern =
        source ? compile_pattern(&diagnostics, text_of(source), (struct span){0}) : NULL;
    const struct tenon_format *format =
        source ? NULL : tenon_format_named(text_of(json_object_get(question, "format")).data);

    if (!pattern && !format)
        return json_pack("{ss}", "error", source ? diagnostics.list.items->message : "unknown format");

    json_t *verdicts = json_array(), *answer = json_pack("{so}", "verdicts", verdicts);

    for (size_t i = 0; i < json_array_size(texts); i++) {
        struct tenon_string text = text_of(json_array_get(texts, i));
        bool matches = pattern ? tenon_pattern_matches(&pattern->automaton, text.data, text.size)
                               : format->matches(text.data, text.size);

        json_array_append_new(verdicts, json_boolean(matches));
    }
    if (pattern) {
        json_object_set_new(answer, "plain", json_string(plain_pattern(arena, pattern)));
        add_drawn(arena, answer, "matching", (struct string_wish){&pattern, .matching_count = 1});
        add_drawn(arena, answer, "failing", (struct string_wish){.failing = pattern});
    }
    return answer;
}

int main(void)
{
    for (json_t *question; (question = json_loadf(stdin, JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, NULL));) {
        struct arena arena = {0};
        json_t *answer = answer_to(&arena, question);

        json_dumpf(answer, stdout, JSON_COMPACT | JSON_ENSURE_ASCII);
        putchar('\n');
        json_decref(answer);
        json_decref(question);
        arena_free(&arena);
    }
    return ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
