/* The masker's interface: ends, rewinding, copies, forced bytes, growth and threads. */
#include <pthread.h>
#include <string.h>

#include "../../../runtime/mask/formats.h"
#include "oracle.h"
#include "support/fixture.h"
#include "support/test.h"
#include "support/text.h"
#include "tenon/gen/format.h"

#include "incident/incident.h"

#define MASK_WORDS 64

static struct arena arena;
static struct tokens tokens;
static struct fixture fixture;

static struct tenon_masker *masker_of(const char *definition)
{
    open_fixture(&fixture, definition, false);
    return tenon_masker_new(fixture.entry->parser, tokens.vocabulary, NULL);
}

static void drop(struct tenon_masker *masker)
{
    tenon_masker_free(masker);
    close_fixture(&fixture);
}

static void give(struct tenon_masker *masker, const char *text)
{
    for (; *text; text++)
        assert_true(tenon_masker_take(masker, (unsigned char)*text));
}

static const char *text_of(const struct tenon_masker *masker)
{
    size_t size;
    const char *text = tenon_masker_text(masker, &size);

    return arena_printf(&arena, "%.*s", (int)size, text);
}

static const char *forced(struct tenon_masker *masker)
{
    char bytes[64];
    size_t size = tenon_masker_forced(masker, bytes, sizeof bytes);

    return arena_printf(&arena, "%.*s", (int)size, bytes);
}

static void only_an_end_token_follows_the_end(void **state)
{
    struct tenon_masker *masker = masker_of("{type: integer, minimum: 10}");

    (void)state;
    give(masker, "1");
    assert_false(tenon_masker_take(masker, tokens.end));
    give(masker, "0");
    assert_false(tenon_masker_take(masker, 256)); /* special */
    assert_false(tenon_masker_take(masker, tokens.end + 1));
    assert_true(tenon_masker_take(masker, tokens.end));
    assert_true(tenon_masker_has_ended(masker));
    assert_false(tenon_masker_allows(masker, '0'));
    assert_true(tenon_masker_allows(masker, tokens.end));
    assert_true(tenon_masker_rewind(masker, 1));
    give(masker, "0");
    assert_string_equal(text_of(masker), "100");
    drop(masker);
}

static void rewinding_and_copying_give_the_same_masks(void **state)
{
    struct tenon_masker *masker = masker_of("{type: array, uniqueItems: true, items: {enum: [a, b, c]}}"),
                        *copy;
    uint32_t before[MASK_WORDS] = {0}, after[MASK_WORDS] = {0};

    (void)state;
    give(masker, "[\"a\",\"");
    tenon_masker_fill(masker, before);
    copy = tenon_masker_copy(masker);
    give(masker, "b\",\"c");
    assert_false(tenon_masker_rewind(masker, 12));
    assert_true(tenon_masker_rewind(masker, 5));
    tenon_masker_fill(masker, after);
    assert_memory_equal(before, after, sizeof before);
    tenon_masker_reset(masker);
    give(masker, "[\"c\",\"a");
    tenon_masker_fill(copy, after);
    assert_memory_equal(before, after, sizeof before);
    assert_string_equal(text_of(copy), "[\"a\",\"");
    tenon_masker_free(copy);
    drop(masker);
}

static void forced_bytes_run_up_to_the_next_choice(void **state)
{
    struct tenon_masker *masker = masker_of("{type: object, required: [kind, is], properties: "
                                            "{kind: {enum: [\"lo\\n\", lobé]}, is: {type: boolean}}}");
    char two[2];

    (void)state;
    assert_string_equal(forced(masker), "{\"kind\":\"lo");
    assert_int_equal(tenon_masker_forced(masker, two, sizeof two), 2);
    give(masker, "{\"kind\": \"lob");
    assert_string_equal(forced(masker), "é\",\"is\":");
    give(masker, "é\",\"is\":t");
    assert_string_equal(forced(masker), "rue}");
    drop(masker);
}

static void a_long_answer_outgrows_the_first_memory(void **state)
{
    struct tenon_masker *masker = masker_of("{type: array, uniqueItems: true, items: {type: string}}");

    (void)state;
    for (int i = 0; i < 600; i++)
        give(masker, arena_printf(&arena, "%c\"item %d\"", i ? ',' : '[', i));
    assert_true(tenon_masker_rewind(masker, 590 * strlen(",\"item 100\"") - 90));
    assert_string_equal(strrchr(text_of(masker), ','), ",\"item 9\"");
    for (int i = 600; i < 1000; i++)
        give(masker, arena_printf(&arena, ",\"item %d\"", i));
    give(masker, ",\"item 10\",\"item 7");
    assert_false(tenon_masker_take(masker, '"'));
    give(masker, "000\"]");
    assert_true(tenon_masker_take(masker, tokens.end));
    drop(masker);
}

static void masks_among_many_words_equal_brute_force(void **state)
{
    struct mask_trial trial = {.arena = &arena, .tokens = &tokens, .random = 1, .compare_one_in = 2};
    static const char *const definitions[] = {
        "{type: array, uniqueItems: true, items: {type: string, pattern: '^[ab01]{0,2}$'}}",
        "{type: array, uniqueItems: true, items: {enum: [a, ab, a0, a1, a25, aid, b, é, éa, a-, a.]}}",
        "{type: array, uniqueItems: true, items: {type: integer, minimum: 0, maximum: 1999}}"};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        open_fixture(&fixture, definitions[i], false);
        trial.definition = fixture.entry->parser;
        for (int walk = 0; walk < 8; walk++)
            assert_int_equal(walk_masks(&trial, 100).outcome, MASK_ENDED);
        close_fixture(&fixture);
    }
}

static void misuse_gives_nothing(void **state)
{
    (void)state;
    assert_null(tenon_masker_new(&incident_definition, tokens.vocabulary, NULL)); /* it cites evidence */
    assert_null(tenon_vocabulary_new(tokens.list.items, 4, &(uint32_t){4}, 1));
}

static void a_vocabulary_has_limits(void **state)
{
    char text[1025];
    const struct tenon_token list[] = {{text, sizeof text - 1}, {text, sizeof text}, {"\"", 1}, {NULL, 0}};
    const uint32_t end = COUNT_OF(list) - 1;

    (void)state;
    memset(text, 'a', sizeof text);
    assert_null(tenon_vocabulary_new(list, (size_t)1 << 24, &end, 1));
    open_fixture(&fixture, "{type: string}", false);

    struct tenon_vocabulary *vocabulary = tenon_vocabulary_new(list, COUNT_OF(list), &end, 1);
    struct tenon_masker *masker = tenon_masker_new(fixture.entry->parser, vocabulary, NULL);

    assert_true(tenon_masker_take(masker, 2));
    assert_true(tenon_masker_allows(masker, 0));
    assert_false(tenon_masker_allows(masker, 1));
    drop(masker);
    tenon_vocabulary_free(vocabulary);
}

static void *walk_assessments(void *has_ended)
{
    struct arena own = {0};
    struct mask_trial trial = {
        &own, &tokens, &incident_definition, {.evidence = &(struct tenon_manifest){0}}, 1, 0, 0, 0};

    *(bool *)has_ended = walk_masks(&trial, 300).outcome == MASK_ENDED;
    arena_free(&own);
    return NULL;
}

static void threads_share_a_vocabulary(void **state)
{
    pthread_t threads[3];
    bool has_ended[COUNT_OF(threads)];

    (void)state;
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, walk_assessments, &has_ended[i]), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_true(pthread_join(threads[i], NULL) == 0 && has_ended[i]);
}

/* Varies a text that has the format a few bytes at a time, and goes on from each variant that has it too. */
static void compare_with_function(const struct tenon_format *format, uint64_t *random)
{
    static const char bytes[] = "0123456789019aAfvxTZPYMDHSW:::..--//@%+#?[]{},*~\"\\_ ";
    const struct format_automaton *automaton = tenon_format_automaton(format->name);
    char text[64], variant[sizeof text] = "";

    snprintf(text, sizeof text, "%s", format->example);
    for (size_t i = 0; i < 20000; i++) {
        size_t size = strlen(text), at = random_below(random, size + 1), cut = random_below(random, 3);
        bool has_format, is_matched;

        snprintf(variant, sizeof variant, "%.*s%.*s%s", (int)at, text, (int)random_below(random, 3),
                 bytes + random_below(random, sizeof bytes - 1), text + (at + cut < size ? at + cut : size));
        has_format = format->matches(variant, strlen(variant));
        is_matched = tenon_pattern_matches(&automaton->pattern, variant, strlen(variant));
        if (has_format ? !is_matched && !strstr(variant, ":60") : is_matched && automaton->is_exact)
            fail_msg("%s: the automaton and the function differ on %s", format->name, variant);
        if (has_format)
            memcpy(text, variant, sizeof text);
    }
}

static void the_formats_automata_agree_with_their_functions(void **state)
{
    static const char *const names[] = {
        "date",          "time",         "date-time",     "duration",
        "uuid",          "ipv4",         "ipv6",          "hostname",
        "email",         "uri",          "uri-reference", "iri",
        "iri-reference", "uri-template", "json-pointer",  "relative-json-pointer"};
    uint64_t random = 1;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        compare_with_function(tenon_format_named(names[i]), &random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_an_end_token_follows_the_end),
                                       cmocka_unit_test(rewinding_and_copying_give_the_same_masks),
                                       cmocka_unit_test(forced_bytes_run_up_to_the_next_choice),
                                       cmocka_unit_test(a_long_answer_outgrows_the_first_memory),
                                       cmocka_unit_test(masks_among_many_words_equal_brute_force),
                                       cmocka_unit_test(misuse_gives_nothing),
                                       cmocka_unit_test(a_vocabulary_has_limits),
                                       cmocka_unit_test(threads_share_a_vocabulary),
                                       cmocka_unit_test(the_formats_automata_agree_with_their_functions)};
    int failures;

    tokens = made_up_tokens(&arena);
    failures = cmocka_run_group_tests(tests, NULL, NULL);
    tenon_vocabulary_free(tokens.vocabulary);
    arena_free(&arena);
    return failures;
}
