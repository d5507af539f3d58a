#include "driver/artifacts.h"

#include "emit/c/routes.h"
#include "emit/files.h"
#include "emit/schema.h"
#include "support/digest.h"

const char *route_file_name(const struct model *model, enum tenon_route route)
{
    return arena_printf(model->arena, "%s.%s.json", model->name, tenon_route_name(route));
}

static struct tenon_string json_file(struct arena *arena, const struct node *node)
{
    return string_of(arena_printf(arena, "%s\n", node_indented(arena, node).data));
}

static void add_text(struct arena *arena, struct node *object, const char *key, const char *text)
{
    if (text)
        node_add(arena, object, key, node_text(arena, text));
}

static const struct node *describe_findings(struct arena *arena, const struct dialect *dialect,
                                            enum finding_kind kind)
{
    struct node *findings = node_array(arena);

    for (size_t i = 0; i < dialect->findings.count; i++) {
        const struct finding *finding = &dialect->findings.items[i];

        if (finding->kind == kind) {
            struct node *described = node_object(arena);

            add_text(arena, described, "path", finding->path);
            add_text(arena, described, "keyword", finding->keyword);
            add_text(arena, described, "name", finding->name);
            node_push(arena, findings, described);
        }
    }
    return findings;
}

static const struct node *describe_route(const struct entry *entry, const struct dialect *dialect,
                                         const struct tenon_dialect *sent)
{
    struct node *route = node_object(entry->arena);

    add_text(entry->arena, route, "file", route_file_name(entry->model, dialect->route));
    add_text(entry->arena, route, "schema_sha256", sent->schema_sha256);
    for (enum finding_kind kind = FINDING_DROPPED; kind <= FINDING_OVER_SOME_LIMIT; kind++)
        node_add(entry->arena, route, finding_kind_name(kind),
                 describe_findings(entry->arena, dialect, kind));
    return route;
}

static void describe_routes(struct node *manifest, const struct entry *entry, const struct routing *routing)
{
    struct arena *arena = entry->arena;
    struct node *routes = node_object(arena), *skipped = node_object(arena);
    const struct tenon_dialect *sent = routing->protocol->dialects;

    for (size_t i = 0; i < routing->dialects.count; i++) {
        const struct dialect *dialect = routing->dialects.items[i];
        const char *name = tenon_route_name(dialect->route);

        if (dialect->schema)
            node_add(arena, routes, name, describe_route(entry, dialect, sent++));
        else
            node_add(arena, skipped, name, describe_findings(arena, dialect, FINDING_OVER_LIMIT));
    }
    node_add(arena, manifest, "routes", routes);
    node_add(arena, manifest, "skipped_routes", skipped);
}

static void describe_digests(struct node *object, const struct entry *entry)
{
    add_text(entry->arena, object, "validator_release", entry->parser->validator_release);
    add_text(entry->arena, object, "json_schema_sha256", entry->parser->schema_sha256);
    add_text(entry->arena, object, "rules_sha256", entry->parser->rules_sha256);
}

/* What each route drops would outweigh all the rest. lint lists it. */
static const struct node *describe_keyed_entry(const struct entry *entry,
                                               const struct tenon_protocol *protocol)
{
    struct arena *arena = entry->arena;
    struct node *object = node_object(arena), *routes = node_object(arena);

    add_text(arena, object, "name", entry->name);
    add_text(arena, object, "contract_id", entry->parser->contract_id);
    describe_digests(object, entry);
    for (size_t i = 0; i < protocol->dialect_count; i++)
        add_text(arena, routes, tenon_route_name(protocol->dialects[i].route),
                 protocol->dialects[i].schema_sha256);
    node_add(arena, object, "routes", routes);
    add_text(arena, object, "grammar_sha256", protocol->grammar_sha256);
    return object;
}

static void describe_entries(struct node *manifest, const struct product *product)
{
    const struct model *model = product->model;
    struct node *keyed = node_object(model->arena);

    for (size_t i = 0; i < model->entries.count; i++) {
        const struct entry *entry = model->entries.items[i];

        if (entry->key) {
            node_add(model->arena, keyed, entry->key,
                     describe_keyed_entry(entry, product->routings[i]->protocol));
        } else {
            describe_digests(manifest, entry);
            describe_routes(manifest, entry, product->routings[i]);
        }
    }
    if (keyed->children.count)
        node_add(model->arena, manifest, "entries", keyed);
}

static const struct node *describe_artifacts(const struct product *product, const artifact_list *artifacts)
{
    struct arena *arena = product->model->arena;
    struct node *manifest = node_object(arena), *options = node_object(arena), *digests = node_object(arena);

    node_add(arena, options, "open", node_boolean(arena, product->head->options.open));
    node_add(arena, options, "small", node_boolean(arena, product->small));
    for (size_t i = 0; i < artifacts->count; i++)
        add_text(arena, digests, artifacts->items[i].name, sha256_of(arena, artifacts->items[i].text));
    node_add(arena, manifest, "schema_version", node_count(arena, 1));
    add_text(arena, manifest, "generator_release", TENON_VERSION);
    node_add(arena, manifest, "abi_version", node_count(arena, TENON_ABI_VERSION));
    add_text(arena, manifest, "name", product->model->name);
    add_text(arena, manifest, "contract_id", product->head->contract_id);
    add_text(arena, manifest, "pointer", product->head->pointer);
    add_text(arena, manifest, "tool", product->head->tool_name);
    node_add(arena, manifest, "options", options);
    node_add(arena, manifest, "artifacts", digests);
    describe_entries(manifest, product);
    return manifest;
}

/* The texts go in as they are, so that each still has its digest. */
static void add_member(struct text *object, const char *indent, const char *key, const char *json)
{
    text_printf(object, "%s\n%s", object->data[object->size - 1] == '{' ? "" : ",", indent);
    text_add_json_string(object, string_of(key));
    text_add(object, ": ");
    text_add(object, json);
}

static void add_schema(struct text *object, const char *key, const struct routing *routing)
{
    add_member(object, "  ", key, routing->protocol->schema);
}

static void add_dialects(struct text *object, const char *key, const struct routing *routing)
{
    const struct tenon_protocol *protocol = routing->protocol;

    add_member(object, "  ", key, "{");
    for (size_t i = 0; i < protocol->dialect_count; i++)
        add_member(object, "    ", tenon_route_name(protocol->dialects[i].route),
                   protocol->dialects[i].schema);
    add_member(object, "    ", "gbnf", "");
    text_add_json_string(object, string_of(routing->grammar));
    text_add(object, "\n  }");
}

/* A JSON object with a member for each entry that has a key. */
static struct tenon_string gather(const struct product *product, size_t rough_size,
                                  void (*add)(struct text *, const char *, const struct routing *))
{
    const entry_list *entries = &product->model->entries;
    struct text object = text_new(product->model->arena);

    text_reserve(&object, rough_size);
    text_add_char(&object, '{');
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i]->key)
            add(&object, entries->items[i]->key, product->routings[i]);
    text_add(&object, "\n}\n");
    return text_string(&object);
}

/* Rendering takes many times the memory of its text, so each file has the scratch arena in turn. */
struct renderer {
    struct arena *lasting, scratch;
    struct model model; /* in the scratch arena */
    artifact_list artifacts;
};

static void add_lasting_artifact(struct renderer *renderer, const char *suffix, struct tenon_string text)
{
    LIST_PUSH(renderer->lasting, renderer->artifacts,
              (struct artifact){arena_printf(renderer->lasting, "%s%s", renderer->model.name, suffix), text});
}

static void add_artifact(struct renderer *renderer, const char *suffix, struct tenon_string text)
{
    struct arena *arena = renderer->lasting;

    add_lasting_artifact(renderer, suffix,
                         (struct tenon_string){arena_copy(arena, text.data, text.size), text.size});
    arena_free(&renderer->scratch);
    renderer->scratch = arena_beside(arena);
}

/* The principal entry has a file for each of its schemas. */
static void add_own_files(struct renderer *renderer, const struct entry *entry, const struct routing *routing)
{
    const struct tenon_protocol *protocol = routing->protocol;
    struct entry alone = *entry->alone;

    alone.arena = &renderer->scratch;
    add_artifact(renderer, ".schema.json", json_file(alone.arena, canonical_schema(&alone)));
    for (size_t i = 0; i < protocol->dialect_count; i++)
        LIST_PUSH(renderer->lasting, renderer->artifacts,
                  (struct artifact){route_file_name(entry->model, protocol->dialects[i].route),
                                    string_of(protocol->dialects[i].schema)});
    add_artifact(renderer, ".gbnf", string_of(routing->grammar));
}

bool has_pieces(const struct product *product)
{
    for (size_t i = 0; i < product->model->entries.count; i++)
        if (product->routings[i]->protocol->schema_pieces)
            return true;
    return false;
}

artifact_list render_artifacts(const struct product *product)
{
    struct renderer renderer = {.lasting = product->model->arena, .model = *product->model};
    const struct model *model = &renderer.model;
    const struct tenon_protocol **protocols =
        NEW_ARRAY(renderer.lasting, const struct tenon_protocol *, model->entries.count);

    renderer.scratch = arena_beside(renderer.lasting);
    renderer.model.arena = &renderer.scratch;
    for (size_t i = 0; i < model->entries.count; i++)
        protocols[i] = product->routings[i]->protocol;
    add_artifact(&renderer, ".h", render_header(model));
    add_artifact(&renderer, ".c", render_source(model, product->small));
    add_lasting_artifact(&renderer, "_routes.c", render_routes(product->model, protocols));
    for (size_t i = 0; i < model->entries.count; i++)
        if (!model->entries.items[i]->key)
            add_own_files(&renderer, model->entries.items[i], product->routings[i]);
    if (is_linked(model) && !has_pieces(product)) {
        add_lasting_artifact(&renderer, ".schemas.json", gather(product, 0, add_schema));
        add_lasting_artifact(&renderer, ".dialects.json",
                             gather(product, size_of_texts(protocols, model->entries.count), add_dialects));
    }
    add_artifact(&renderer, ".manifest.json",
                 json_file(model->arena, describe_artifacts(product, &renderer.artifacts)));
    return renderer.artifacts;
}
