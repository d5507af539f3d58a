#include <string.h>

#include "blame.h"
#include "support/verdict.h"

static const char payload[] = "{\"first\": 1, \"shapes\": [\"dot\", {\"radius\": 2, \"filled\": true}],"
                              " \"counts\": {\"a/b\": 1}, \"next\": {\"first\": 2, \"note\": null}}";

struct script {
    void (*check)(const struct blame *value, struct tenon_check *check);
    struct tenon_parser parser;
    unsigned char memory[32 * 1024];
};

void blame_radius(const double *value, struct tenon_check *check)
{
    if (*value < 0)
        tenon_reject(check, NULL, 0, "negative", "expected a length");
}

void blame_check(const struct blame *value, struct tenon_check *check)
{
    ((struct script *)check->context)->check(value, check);
}

static void run_script(struct script *script, const char *json)
{
    static const struct tenon_manifest nothing;
    struct blame value;

    tenon_parser_init(&script->parser, script->memory, sizeof script->memory);
    script->parser.context = script;
    script->parser.evidence = &nothing;
    assert_int_equal(blame_parse(&script->parser, json, strlen(json), &value), TENON_REJECTED);
    assert_int_equal(value.first, 0);
}

static void blame_every_place(const struct blame *value, struct tenon_check *check)
{
    int64_t copy = value->first;

    TENON_REJECT(check, *value, "whole", "");
    TENON_REJECT(check, value->first, "same_address", "");
    TENON_REJECT(check, copy, "elsewhere", "");
    TENON_REJECT(check, value->note, "absent", "");
    TENON_REJECT(check, value->has_note, "flag", "");
    TENON_REJECT(check, value->shapes.count, "count", "");
    TENON_REJECT(check, value->shapes.items[0].as.string.data[1], "character", "");
    TENON_REJECT(check, value->shapes.items[1].tag, "tag", "");
    TENON_REJECT(check, value->shapes.items[1].as.circle.filled, "branch", "");
    TENON_REJECT(check, value->counts.items[0].key, "key", "");
    TENON_REJECT(check, value->counts.items[0].value, "entry", "");
    TENON_REJECT(check, value->next, "pointer", "");
    TENON_REJECT(check, value->next->note_is_null, "null", "");
}

static void the_address_gives_the_path(void **state)
{
    struct script script = {.check = blame_every_place};

    (void)state;
    run_script(&script, payload);
    assert_violations(
        &script.parser,
        "semantics '' whole; semantics /first same_address; semantics '' elsewhere; "
        "semantics /note absent; semantics /note flag; semantics /shapes count; "
        "semantics /shapes/0 character; semantics /shapes/1 tag; semantics /shapes/1/filled branch; "
        "semantics /counts/a~1b key; semantics /counts/a~1b entry; semantics /next pointer; "
        "semantics /next/note null");
}

static void always_reject(const struct blame *value, struct tenon_check *check)
{
    check->release = "mine/2";
    TENON_REJECT(check, *value, "last", "");
}

static void hooks_come_after_rules_and_before_evidence(void **state)
{
    struct script script = {.check = always_reject};

    (void)state;
    run_script(&script, "{\"first\": 1, \"shapes\": [{\"radius\": -1, \"filled\": true}],"
                        " \"counts\": {\"a\": 1, \"b\": 1}, \"source\": \"unknown\"}");
    assert_violations(
        &script.parser,
        "semantics /counts/b duplicate_value; semantics /shapes/0/radius negative; semantics '' last");
    assert_string_equal(script.parser.hooks_release, "mine/2");
}

static void hooks_never_see_what_failed_the_schema(void **state)
{
    struct script script = {.check = always_reject};

    (void)state;
    run_script(&script, "{\"first\": 10, \"shapes\": [{\"radius\": -1, \"filled\": true}]}");
    assert_violations(&script.parser, "semantics /first out_of_range");
    assert_null(script.parser.hooks_release);
}

static void reject_without_end(const struct blame *value, struct tenon_check *check)
{
    char text[400];

    for (int i = 0; i < 100000; i++) {
        snprintf(text, sizeof text, "%-300d", i / 2);
        TENON_REJECT(check, value->first, text, text);
    }
}

static void what_a_hook_reports_is_copied_and_bounded(void **state)
{
    struct script script = {.check = reject_without_end};

    (void)state;
    run_script(&script, payload);
    assert_int_equal(script.parser.violation_count, TENON_MAX_VIOLATIONS);
    assert_true(script.parser.more_violations);
    assert_memory_equal(script.parser.violations[31].code, "31 ", 3);
    assert_int_equal(strlen(script.parser.violations[31].code), TENON_MAX_CODE_BYTES);
    assert_int_equal(strlen(script.parser.violations[31].message), TENON_MAX_MESSAGE_BYTES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_address_gives_the_path),
        cmocka_unit_test(hooks_come_after_rules_and_before_evidence),
        cmocka_unit_test(hooks_never_see_what_failed_the_schema),
        cmocka_unit_test(what_a_hook_reports_is_copied_and_bounded),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
