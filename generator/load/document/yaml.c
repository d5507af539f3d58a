/* Builds nodes from libyaml's events. An alias becomes a copy, so the result is a tree, as from JSON. */
#include <string.h>
#include <yaml.h>

#include "load/document/tree.h"
#include "load/document/yaml_scalar.h"

enum {
    MAX_ALIASED_VALUES = 100000
};

struct yaml {
    struct tree *tree;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t index, offset; /* libyaml counts characters: one place, in those and in bytes */
    struct table anchors;
    size_t aliased_values, aliased_bytes;
};

static uint32_t offset_of(struct yaml *yaml, yaml_mark_t mark)
{
    struct tenon_string text = yaml->tree->source->text;

    for (; yaml->index < mark.index && yaml->offset < text.size; yaml->index++)
        do
            yaml->offset++;
        while (yaml->offset < text.size && (text.data[yaml->offset] & 0xc0) == 0x80);
    for (; yaml->index > mark.index; yaml->index--)
        do
            yaml->offset--;
        while ((text.data[yaml->offset] & 0xc0) == 0x80);
    return (uint32_t)yaml->offset;
}

static struct span event_span(struct yaml *yaml)
{
    uint32_t start = offset_of(yaml, yaml->event.start_mark);

    return (struct span){yaml->tree->source, start, offset_of(yaml, yaml->event.end_mark) - start};
}

static void *fail(struct yaml *yaml, struct span at, const char *message)
{
    report_error(yaml->tree->diagnostics, at, "yaml-syntax", "%s", message);
    return NULL;
}

static bool holds(const struct source *source, size_t offset, const char *word)
{
    return offset + strlen(word) <= source->text.size &&
           memcmp(source->text.data + offset, word, strlen(word)) == 0;
}

/* Text that was pasted from a web page has these, and they look like any other space. */
static void note_no_break_space(struct yaml *yaml)
{
    const struct source *source = yaml->tree->source;

    for (uint32_t offset = 0; offset < source->text.size; offset++)
        if (holds(source, offset, ":\xc2\xa0") || holds(source, offset, "\n\xc2\xa0")) {
            report_note(yaml->tree->diagnostics, (struct span){source, offset + 1, 2},
                        "replace this no-break space with a plain one");
            return;
        }
}

static void report_problem(struct yaml *yaml)
{
    const yaml_parser_t *parser = &yaml->parser;
    const struct source *source = yaml->tree->source;
    struct span at = {source, (uint32_t)parser->problem_offset, 1};

    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        exit_out_of_memory();
    if (parser->error != YAML_READER_ERROR)
        at.offset = offset_of(yaml, parser->problem_mark);
    if (holds(source, at.offset, "\t"))
        fail(yaml, at, "YAML allows no tab here; indent with spaces");
    else if (holds(source, at.offset, "```"))
        fail(yaml, at, "this is not YAML; remove the Markdown fence");
    else if (strstr(parser->problem, "unknown escape"))
        fail(yaml, at, "invalid escape; put text with backslashes in single quotes");
    else
        fail(yaml, at, parser->problem);
    note_no_break_space(yaml);
    if (parser->context && parser->context_mark.index != parser->problem_mark.index)
        report_note(yaml->tree->diagnostics, (struct span){source, offset_of(yaml, parser->context_mark), 1},
                    "%s that starts here", parser->context);
}

static bool next_event(struct yaml *yaml)
{
    yaml_event_delete(&yaml->event);
    if (yaml_parser_parse(&yaml->parser, &yaml->event))
        return true;
    report_problem(yaml);
    return false;
}

static const char *keep(struct yaml *yaml, const yaml_char_t *text)
{
    return text ? arena_copy(yaml->tree->arena, text, strlen((const char *)text)) : NULL;
}

/* Until the anchored value is whole, the anchor is NULL: an alias to it would be a cycle. */
static void set_anchor(struct yaml *yaml, const char *anchor, const struct node *node)
{
    if (anchor)
        table_put(yaml->tree->arena, &yaml->anchors, anchor, strlen(anchor), node);
}

static bool check_tag(struct yaml *yaml, const yaml_char_t *tag, const struct node *node)
{
    static const char *const tags[] = {YAML_NULL_TAG, YAML_BOOL_TAG, YAML_INT_TAG,
                                       YAML_STR_TAG,  YAML_SEQ_TAG,  YAML_MAP_TAG};
    const char *name = (const char *)tag;

    if (!name || strcmp(name, "!") == 0 || strcmp(name, tags[node->kind]) == 0 ||
        (node->kind == NODE_NUMBER && strcmp(name, YAML_FLOAT_TAG) == 0))
        return true;
    report_error(yaml->tree->diagnostics, node->at, "yaml-syntax",
                 "the tag '%s' has no meaning on %s; remove it", name, node_kind_name(node->kind));
    return false;
}

static struct node *read_text(struct yaml *yaml)
{
    struct node *node = new_tree_node(yaml->tree, NODE_STRING, event_span(yaml), 0);
    size_t size = yaml->event.data.scalar.length;

    if (node)
        node->text =
            (struct tenon_string){arena_copy(yaml->tree->arena, yaml->event.data.scalar.value, size), size};
    set_anchor(yaml, (const char *)yaml->event.data.scalar.anchor, node);
    return node;
}

static const struct node *read_scalar(struct yaml *yaml)
{
    const char *tag = (const char *)yaml->event.data.scalar.tag;
    bool is_text = tag ? strcmp(tag, "!") == 0 || strcmp(tag, YAML_STR_TAG) == 0
                       : yaml->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    struct node *node = read_text(yaml);

    if (node && !is_text && !resolve_plain_scalar(yaml->tree->arena, node))
        return fail(yaml, node->at, "JSON has no such number; write it in decimal digits, or quote it");
    return node && check_tag(yaml, yaml->event.data.scalar.tag, node) ? node : NULL;
}

static const struct node *copy_aliased(struct yaml *yaml, const struct node *original, int depth)
{
    struct span alias = event_span(yaml);

    yaml->aliased_bytes += original->text.size;
    if (++yaml->aliased_values > MAX_ALIASED_VALUES || yaml->aliased_bytes > DOCUMENT_MAX_BYTES) {
        report_error(yaml->tree->diagnostics, alias, "alias-expansion",
                     "aliases expand past the limit of %d values or 16 MiB; share schemas with $ref",
                     MAX_ALIASED_VALUES);
        return NULL;
    }

    struct node *copy = new_tree_node(yaml->tree, original->kind, alias, depth);

    if (!copy)
        return NULL;
    *copy = (struct node){
        .kind = original->kind, .at = original->at, .truth = original->truth, .text = original->text};
    for (size_t i = 0; i < original->children.count; i++) {
        struct node_child child = original->children.items[i];

        yaml->aliased_bytes += child.key.size;
        child.value = copy_aliased(yaml, child.value, depth + 1);
        if (!child.value)
            return NULL;
        LIST_PUSH(yaml->tree->arena, copy->children, child);
    }
    return copy;
}

static const struct node *read_alias(struct yaml *yaml, int depth)
{
    const char *anchor = (const char *)yaml->event.data.alias.anchor;
    const struct node *original = table_get(&yaml->anchors, anchor, strlen(anchor));

    if (!original)
        return fail(yaml, event_span(yaml),
                    "no complete value before this alias has its anchor; for recursion use $ref");
    return copy_aliased(yaml, original, depth);
}

static bool add_merged(struct yaml *yaml, struct node *object, struct table *taken, const struct node *merged)
{
    if (merged->kind != NODE_OBJECT)
        return fail(yaml, merged->at, "'<<' merges a mapping, or a list of mappings");
    for (size_t i = 0; i < merged->children.count; i++) {
        const struct node_child *child = &merged->children.items[i];

        if (table_add(yaml->tree->arena, taken, child->key.data, child->key.size))
            LIST_PUSH(yaml->tree->arena, object->children, *child);
    }
    return true;
}

/* Puts the keys that "<<" brings in its place. The mapping's own keys win, and then the earlier ones. */
static bool merge_keys(struct yaml *yaml, struct node *object, size_t merge_index)
{
    struct node written = *object;
    const struct node *merged = written.children.items[merge_index].value;
    size_t merged_count = merged->kind == NODE_ARRAY ? merged->children.count : 1;
    struct table taken = {0};

    memset(&object->children, 0, sizeof object->children);
    for (size_t i = 0; i < written.children.count; i++)
        table_put(yaml->tree->arena, &taken, written.children.items[i].key.data,
                  written.children.items[i].key.size, object);
    for (size_t i = 0; i < written.children.count; i++) {
        if (i != merge_index)
            LIST_PUSH(yaml->tree->arena, object->children, written.children.items[i]);
        for (size_t j = 0; i == merge_index && j < merged_count; j++)
            if (!add_merged(yaml, object, &taken,
                            merged->kind == NODE_ARRAY ? merged->children.items[j].value : merged))
                return false;
    }
    return true;
}

static const struct node *read_node(struct yaml *yaml, int depth);

/* A key is its text, whatever that spells. */
static bool read_key(struct yaml *yaml, struct node_child *child, bool *merges)
{
    if (yaml->event.type != YAML_SCALAR_EVENT && yaml->event.type != YAML_ALIAS_EVENT)
        return fail(yaml, event_span(yaml), "a key must be text; quote it");

    const struct node *key = yaml->event.type == YAML_SCALAR_EVENT ? read_text(yaml) : read_alias(yaml, 0);

    if (!key)
        return false;
    if (key->kind == NODE_ARRAY || key->kind == NODE_OBJECT)
        return fail(yaml, event_span(yaml), "a key must be text, and this alias is not");
    child->key = key->text;
    child->key_at = key->at;
    *merges = string_is(key->text, "<<") && yaml->event.type == YAML_SCALAR_EVENT &&
              yaml->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return next_event(yaml);
}

static bool read_children(struct yaml *yaml, struct node *node, int depth)
{
    size_t merge_index = SIZE_MAX;

    while (next_event(yaml)) {
        struct node_child child = {0};
        bool merges = false;

        if (yaml->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (yaml->event.type == YAML_MAPPING_END_EVENT) {
            check_unique_keys(yaml->tree, node);
            return merge_index == SIZE_MAX || merge_keys(yaml, node, merge_index);
        }
        if (node->kind == NODE_OBJECT && !read_key(yaml, &child, &merges))
            return false;
        child.value = read_node(yaml, depth + 1);
        if (!child.value)
            return false;
        merge_index = merges ? node->children.count : merge_index;
        LIST_PUSH(yaml->tree->arena, node->children, child);
    }
    return false;
}

static const struct node *read_collection(struct yaml *yaml, enum node_kind kind, const char *anchor,
                                          const yaml_char_t *tag, int depth)
{
    struct node *node = new_tree_node(yaml->tree, kind, event_span(yaml), depth);

    set_anchor(yaml, anchor, NULL);
    if (!node || !check_tag(yaml, tag, node) || !read_children(yaml, node, depth))
        return NULL;
    node->at.size = offset_of(yaml, yaml->event.end_mark) - node->at.offset;
    set_anchor(yaml, anchor, node);
    return node;
}

/* Reads the node that starts with the current event, and stops on its last event. */
static const struct node *read_node(struct yaml *yaml, int depth)
{
    const yaml_event_t *event = &yaml->event;

    if (event->type == YAML_MAPPING_START_EVENT)
        return read_collection(yaml, NODE_OBJECT, keep(yaml, event->data.mapping_start.anchor),
                               event->data.mapping_start.tag, depth);
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return read_collection(yaml, NODE_ARRAY, keep(yaml, event->data.sequence_start.anchor),
                               event->data.sequence_start.tag, depth);
    return event->type == YAML_ALIAS_EVENT ? read_alias(yaml, depth) : read_scalar(yaml);
}

static const struct node *read_stream(struct yaml *yaml)
{
    const struct node *root = NULL;

    while (next_event(yaml)) {
        if (yaml->event.type == YAML_STREAM_END_EVENT)
            return root ? root : fail(yaml, (struct span){yaml->tree->source, 0, 0}, "the file is empty");
        if (yaml->event.type != YAML_DOCUMENT_START_EVENT)
            continue;

        struct span start = event_span(yaml);
        const struct node *document = next_event(yaml) ? read_node(yaml, 0) : NULL;

        if (!document)
            return NULL;
        if (document->at.size == 0) /* a stray --- */
            continue;
        if (root)
            return fail(yaml, start, "a second document starts here; give each its own file");
        root = document;
    }
    return NULL;
}

const struct node *read_yaml_tree(struct tree *tree)
{
    struct yaml yaml = {.tree = tree};

    if (!yaml_parser_initialize(&yaml.parser))
        exit_out_of_memory();
    yaml_parser_set_encoding(&yaml.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&yaml.parser, (const unsigned char *)tree->source->text.data,
                                 tree->source->text.size);

    const struct node *root = read_stream(&yaml);

    yaml_event_delete(&yaml.event);
    yaml_parser_delete(&yaml.parser);
    return root;
}
