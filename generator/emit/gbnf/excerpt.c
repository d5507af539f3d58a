#include "emit/gbnf/excerpt.h"

#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
#define DEFINES " ::= "

typedef LIST(const struct rule *) rule_list;

struct rule {
    size_t number;
    struct tenon_string text; /* with its remark */
    const char *expression;
    rule_list used;
    bool is_object, is_marked;
};

/* Past a literal, a class or a count, whose letters and digits are no names; else past one character. */
static const char *skip_terminal(const char *at)
{
    static const char openings[] = "\"[{", closings[] = "\"]}";
    const char *opening = strchr(openings, *at);

    if (!opening)
        return at + 1;

    char closing = closings[opening - openings];

    for (at++; *at != closing; at++)
        at += *at == '\\';
    return at + 1;
}

static rule_list list_used(struct arena *arena, const struct rule_index *index, const char *at,
                           const char *end)
{
    rule_list used = {0};

    while (at < end) {
        size_t size = strspn(at, NAME_CHARACTERS);

        if (size)
            LIST_PUSH(arena, used, table_get(&index->by_name, at, size));
        at = size ? at + size : skip_terminal(at);
    }
    return used;
}

static const char *next_line(const char *line)
{
    return strchr(line, '\n') + 1;
}

static struct rule *read_rule(struct rule_index *index, const char *start, const struct table *marked)
{
    struct rule *rule = NEW(index->arena, struct rule);
    const char *name = *start == '#' ? next_line(start) : start, *end = next_line(name);
    size_t size = strspn(name, NAME_CHARACTERS);

    while (*end == ' ' || *end == ')')
        end = next_line(end);
    rule->number = index->count++;
    rule->text = (struct tenon_string){start, (size_t)(end - start)};
    rule->expression = name + size + strlen(DEFINES);
    rule->is_object = strncmp(rule->expression, "\"{\"", 3) == 0;
    rule->is_marked = table_get(marked, name, size) != NULL;
    table_put(index->arena, &index->by_name, name, size, rule);
    return rule;
}

struct rule_index index_rules(struct arena *arena, const char *text, const struct table *marked)
{
    struct rule_index index = {.arena = arena};
    LIST(struct rule *) rules = {0};

    for (text += strspn(text, "\n"); *text; text += strspn(text, "\n")) {
        LIST_PUSH(arena, rules, read_rule(&index, text, marked));
        text += rules.items[rules.count - 1]->text.size;
    }
    for (size_t i = 0; i < rules.count; i++) {
        struct rule *rule = rules.items[i];

        rule->used = list_used(arena, &index, rule->expression, rule->text.data + rule->text.size);
    }
    return index;
}

struct excerpt {
    struct arena scratch;
    struct text *text;
    bool *is_met;
    rule_list objects, others; /* met, in that order; the others of the paragraph at hand */
    bool has_marked;
};

static void meet(struct excerpt *excerpt, const rule_list *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        const struct rule *rule = rules->items[i];
        rule_list *waiting = rule->is_object ? &excerpt->objects : &excerpt->others;

        if (!excerpt->is_met[rule->number])
            LIST_PUSH(&excerpt->scratch, *waiting, rule);
        excerpt->is_met[rule->number] = true;
    }
}

static void add_rule(struct excerpt *excerpt, const struct rule *rule)
{
    text_append(excerpt->text, rule->text.data, rule->text.size);
    excerpt->has_marked |= rule->is_marked;
    meet(excerpt, &rule->used);
}

static void finish_paragraph(struct excerpt *excerpt)
{
    for (size_t i = 0; i < excerpt->others.count; i++)
        add_rule(excerpt, excerpt->others.items[i]);
    excerpt->others.count = 0;
}

bool add_excerpt(struct text *text, const struct rule_index *index, const char *expression)
{
    struct excerpt excerpt = {.scratch = arena_beside(index->arena), .text = text};
    rule_list used = list_used(&excerpt.scratch, index, expression, expression + strlen(expression));

    excerpt.is_met = NEW_ARRAY(&excerpt.scratch, bool, index->count);
    meet(&excerpt, &used);
    finish_paragraph(&excerpt);
    for (size_t i = 0; i < excerpt.objects.count; i++) {
        text_add_char(text, '\n');
        add_rule(&excerpt, excerpt.objects.items[i]);
        finish_paragraph(&excerpt);
    }
    arena_free(&excerpt.scratch);
    return excerpt.has_marked;
}
