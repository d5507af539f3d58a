/* An entry is called after its key. Its name outranks every other in the module. */
#include <stdlib.h>

#include "names/passes.h"
#include "names/spelling.h"

static int compare_keys(const void *a, const void *b)
{
    return strcmp((*(struct entry *const *)a)->key, (*(struct entry *const *)b)->key);
}

static struct claim claim_for(const struct entry *entry, const char *name)
{
    return (struct claim){.owner = entry,
                          .name = name,
                          .hash = hash_spelling(string_of(entry->key ? entry->key : "")),
                          .companion = companion_of(entry_value_type(entry))};
}

static struct claim claim_of_key(const struct namer *namer, const struct entry *entry)
{
    const char *word = spell_snake_case(namer->arena, string_of(entry->key));

    if (entry->definition->tool && (strcmp(word, "call") == 0 || strcmp(word, "call_tag") == 0))
        word = join_words(namer->arena, word, "tool");
    return claim_for(entry, join_words(namer->arena, namer->model->name, word));
}

/* A tool's output has no key of its own in the document, so it yields to those that do. */
static void settle_entries(const struct namer *namer, struct scope *scope, bool outputs)
{
    const entry_list *entries = &namer->by_key;

    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i]->definition->is_output == outputs)
            stake(scope, claim_of_key(namer, entries->items[i]));
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i]->definition->is_output == outputs)
            entries->items[i]->name = settle(scope, claim_of_key(namer, entries->items[i]));
}

static void name_call_members(const struct namer *namer)
{
    const entry_list *tools = &namer->model->tools;
    struct scope scope = new_scope(namer);
    struct claim *claims = NEW_ARRAY(namer->arena, struct claim, tools->count);

    for (size_t i = 0; i < tools->count; i++) {
        const char *words = tools->items[i]->name + strlen(namer->model->name) + 1;

        claims[i] = claim_for(tools->items[i], as_member_name(namer->arena, words, namer->macro_prefix));
        claims[i].companion = NULL;
        stake(&scope, claims[i]);
    }
    for (size_t i = 0; i < tools->count; i++)
        tools->items[i]->c_member = settle(&scope, claims[i]);
}

void name_entries(struct namer *namer)
{
    const struct model *model = namer->model;
    struct scope scope = new_scope(namer);

    if (model->tools.count)
        seize(&scope, call_claim(namer));
    for (size_t i = 0; i < model->entries.count; i++) {
        struct entry *entry = model->entries.items[i];

        if (entry->key) {
            LIST_PUSH(namer->arena, namer->by_key, entry);
            continue;
        }
        namer->principal = entry;
        entry->name = model->name;
        seize(&scope, claim_for(entry, model->name));
    }
    if (namer->by_key.count)
        qsort(namer->by_key.items, namer->by_key.count, sizeof *namer->by_key.items, compare_keys);
    settle_entries(namer, &scope, false);
    settle_entries(namer, &scope, true);
    name_call_members(namer);
}

/* A macro would also rename a function of the same name, such as that of Tool under the key ToolCheck. */
void find_second_tags(const struct namer *namer)
{
    for (size_t i = 0; i < namer->by_key.count; i++) {
        struct entry *entry = namer->by_key.items[i];
        const char *tag = entry_value_type(entry)->c_name;

        entry->is_second_tag =
            tag && strcmp(tag, entry->name) != 0 && !is_function_name(namer->model, entry->name);
    }
}
