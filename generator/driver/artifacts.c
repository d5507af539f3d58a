#include "driver/artifacts.h"

#include "emit/c/files.h"
#include "emit/schema.h"
#include "support/digest.h"

const char *route_file_name(const struct entry *entry, enum tenon_route route)
{
    return arena_printf(entry->arena, "%s.%s.json", entry->name, tenon_route_name(route));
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

    add_text(entry->arena, route, "file", route_file_name(entry, dialect->route));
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

static const struct node *describe_artifacts(const struct entry *entry, const struct routing *routing,
                                             const artifact_list *artifacts, bool small)
{
    struct arena *arena = entry->arena;
    struct node *manifest = node_object(arena), *options = node_object(arena), *digests = node_object(arena);

    node_add(arena, options, "open", node_boolean(arena, entry->definition->options.open));
    node_add(arena, options, "small", node_boolean(arena, small));
    for (size_t i = 0; i < artifacts->count; i++)
        add_text(arena, digests, artifacts->items[i].name, sha256_of(arena, artifacts->items[i].text));
    node_add(arena, manifest, "schema_version", node_count(arena, 1));
    add_text(arena, manifest, "generator_release", TENON_VERSION);
    node_add(arena, manifest, "abi_version", node_count(arena, TENON_ABI_VERSION));
    add_text(arena, manifest, "name", entry->name);
    add_text(arena, manifest, "contract_id", entry->parser->contract_id);
    add_text(arena, manifest, "pointer", entry->definition->pointer);
    add_text(arena, manifest, "tool", entry->definition->tool_name);
    add_text(arena, manifest, "validator_release", entry->parser->validator_release);
    add_text(arena, manifest, "json_schema_sha256", entry->parser->schema_sha256);
    add_text(arena, manifest, "rules_sha256", entry->parser->rules_sha256);
    node_add(arena, manifest, "options", options);
    node_add(arena, manifest, "artifacts", digests);
    describe_routes(manifest, entry, routing);
    return manifest;
}

/* Rendering takes many times the memory of its text, so each file has the scratch arena in turn. */
struct renderer {
    struct arena *lasting, scratch;
    struct model model; /* in the scratch arena */
    artifact_list artifacts;
};

static void add_artifact(struct renderer *renderer, const char *suffix, struct tenon_string text)
{
    struct arena *arena = renderer->lasting;

    text.data = arena_copy(arena, text.data, text.size);
    LIST_PUSH(arena, renderer->artifacts,
              (struct artifact){arena_printf(arena, "%s%s", renderer->model.name, suffix), text});
    arena_free(&renderer->scratch);
    renderer->scratch = arena_beside(arena);
}

artifact_list render_artifacts(const struct entry *entry, const struct routing *routing, bool small)
{
    struct renderer renderer = {.lasting = entry->arena, .model = *entry->model};
    const struct model *model = &renderer.model;
    const struct tenon_protocol *protocol = routing->protocol;

    renderer.scratch = arena_beside(renderer.lasting);
    renderer.model.arena = &renderer.scratch;
    add_artifact(&renderer, ".h", render_header(model));
    add_artifact(&renderer, ".c", render_source(model, small));
    add_artifact(&renderer, "_routes.c", render_routes(model, protocol));
    add_artifact(&renderer, ".schema.json", json_file(entry->arena, canonical_schema(entry)));
    for (size_t i = 0; i < protocol->dialect_count; i++)
        LIST_PUSH(renderer.lasting, renderer.artifacts,
                  (struct artifact){route_file_name(entry, protocol->dialects[i].route),
                                    string_of(protocol->dialects[i].schema)});
    add_artifact(&renderer, ".gbnf", string_of(routing->grammar));
    add_artifact(&renderer, ".manifest.json",
                 json_file(entry->arena, describe_artifacts(entry, routing, &renderer.artifacts, small)));
    return renderer.artifacts;
}
