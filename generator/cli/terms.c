#include "cli/terms.h"

#include <string.h>

#include "cli/records.h"
#include "load/document/document.h"
#include "support/table.h"
#include "tenon/gen/number.h"

struct assignment {
    struct invocation *invocation;
    const char *name;
    const struct node *value;
};

static bool expect(const struct assignment *assignment, bool holds, const char *what)
{
    if (!holds)
        report_error(assignment->invocation->diagnostics, assignment->value->at, "bad-setting", "%s takes %s",
                     assignment->name, what);
    return holds;
}

static bool read_flag(const struct assignment *assignment, bool inverted, bool *flag)
{
    *flag = assignment->value->truth != inverted;
    return expect(assignment, assignment->value->kind == NODE_BOOLEAN, "true or false");
}

static bool read_count(const struct assignment *assignment, unsigned least, size_t *count)
{
    const struct node *value = assignment->value;
    uint64_t magnitude = 0;
    bool negative = false;
    bool is_integer = value->kind == NODE_NUMBER &&
                      tenon_number_to_integer(value->text.data, value->text.size, &magnitude, &negative);

    *count = (size_t)magnitude;
    return expect(
        assignment, is_integer && !negative && magnitude >= least && magnitude <= UINT32_MAX,
        arena_printf(assignment->invocation->arena, "an integer from %u to %" PRIu32, least, UINT32_MAX));
}

static bool read_values(const struct assignment *assignment, bool takes_strings,
                        struct tenon_setting *setting)
{
    struct arena *arena = assignment->invocation->arena;
    const struct node *list = assignment->value;
    const char **values = NEW_ARRAY(arena, const char *, list->children.count);
    bool fits = list->kind == NODE_ARRAY;

    for (size_t i = 0; fits && i < list->children.count; i++) {
        const struct node *item = list->children.items[i].value;

        values[i] = item->kind == NODE_STRING ? item->text.data : node_compact(arena, item).data;
        fits = item->kind == NODE_STRING ? takes_strings && strlen(values[i]) == item->text.size
                                         : !takes_strings;
    }
    setting->values = values;
    setting->count = list->children.count;
    return expect(assignment, fits,
                  takes_strings ? "a JSON array of strings" : "a JSON array of integers or booleans");
}

static void report_unknown_setting(const struct assignment *assignment, const struct tenon_rules *rules)
{
    struct text names = text_new(assignment->invocation->arena);

    for (size_t i = 0; rules && i < rules->count; i++) {
        const char *setting = rules->items[i].setting;

        if (setting && tenon_rule_narrowed_by(rules, setting, NULL) == &rules->items[i])
            text_printf(&names, "%s, ", setting);
    }
    report_error(
        assignment->invocation->diagnostics, (struct span){0}, "bad-setting",
        "there is no setting '%s'; this definition has %srequire_strict_decoding, strip_markdown_fence, "
        "max_output_bytes and max_text_bytes",
        assignment->name, names.data);
}

static bool assign(const struct assignment *assignment, const struct tenon_rules *rules,
                   struct tenon_setting *settings, struct tenon_terms *terms)
{
    const struct tenon_rule *rule = tenon_rule_narrowed_by(rules, assignment->name, NULL);

    if (strcmp(assignment->name, "require_strict_decoding") == 0)
        return read_flag(assignment, true, &terms->allow_loose_decoding);
    if (strcmp(assignment->name, "strip_markdown_fence") == 0)
        return read_flag(assignment, false, &terms->strip_markdown_fence);
    if (strcmp(assignment->name, "max_output_bytes") == 0)
        return read_count(assignment, 1, &terms->max_output_bytes);
    if (strcmp(assignment->name, "max_text_bytes") == 0)
        return read_count(assignment, 1, &terms->max_text_bytes);
    if (!rule) {
        report_unknown_setting(assignment, rules);
        return false;
    }

    struct tenon_setting *setting = &settings[terms->settings.count++];

    setting->name = assignment->name;
    return rule->kind == TENON_RULE_MAX_ITEMS
               ? read_count(assignment, 0, &setting->count)
               : read_values(assignment, tenon_rule_takes_strings(rule), setting);
}

/* The value is NULL after an error. */
static struct assignment read_assignment(struct invocation *invocation, const char *word, struct table *seen)
{
    size_t size = strcspn(word, "=");
    struct assignment assignment = {invocation, arena_copy(invocation->arena, word, size), NULL};
    struct source *source = NEW(invocation->arena, struct source);

    if (!word[size]) {
        usage_error(invocation, "--set takes NAME=JSON, such as max_output_bytes=4096");
    } else if (!table_add(invocation->arena, seen, word, size)) {
        usage_error(invocation, "--set %s is given twice", assignment.name);
    } else {
        source->path = arena_printf(invocation->arena, "--set %s", assignment.name);
        source->text = string_of(word + size + 1);
        assignment.value = parse_json(invocation->diagnostics, source);
        if (!assignment.value)
            report_note(
                invocation->diagnostics, (struct span){0},
                "the value is JSON, such as false, 8 or [\"low\"]; put it in single quotes for the shell");
    }
    return assignment;
}

static bool check_behavior(struct invocation *invocation, const char *digest)
{
    size_t digits = TENON_SHA256_TEXT_SIZE - 1;

    if (!digest || (strlen(digest) == digits && strspn(digest, "0123456789abcdef") == digits))
        return true;
    usage_error(invocation, "--behavior takes a SHA-256 in 64 lower-case hex digits, as sha256sum prints it");
    return false;
}

bool read_terms(struct invocation *invocation, const struct tenon_rules *rules, struct tenon_terms *terms)
{
    word_list words = option_values(invocation, "--set");
    struct tenon_setting *settings = NEW_ARRAY(invocation->arena, struct tenon_setting, words.count);
    const char *evidence_path = option_value(invocation, "--evidence");
    const struct source *evidence = evidence_path ? read_record_file(invocation, evidence_path) : NULL;
    struct table seen = {0};
    bool complete = evidence || !evidence_path;

    *terms = (struct tenon_terms){.settings.items = settings,
                                  .behavior_sha256 = option_value(invocation, "--behavior")};
    if (evidence)
        terms->evidence_json = evidence->text;
    for (size_t i = 0; i < words.count; i++) {
        struct assignment assignment = read_assignment(invocation, words.items[i], &seen);

        complete &= assignment.value && assign(&assignment, rules, settings, terms);
    }
    return complete && check_behavior(invocation, terms->behavior_sha256);
}
