/* Finds the schema resource that a reference names before its #. Only local files are ever opened. */
#include <string.h>

#include "load/loader.h"
#include "load/uri.h"
#include "support/path.h"

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Servers let a URL leave off the extension that its file has. NULL if there is no such file. */
static const char *existing_file(struct arena *arena, const char *path)
{
    static const char *const extensions[] = {"", ".json", ".yaml", ".yml"};

    for (size_t i = 0; path && i < COUNT_OF(extensions); i++) {
        const char *file = arena_printf(arena, "%s%s", path, extensions[i]);

        if (is_regular_file(file))
            return file;
    }
    return NULL;
}

static bool is_same_but_for_extension(const char *a, const char *b)
{
    return (starts_with(a, b) && strcmp(a + strlen(b), ".json") == 0) ||
           (starts_with(b, a) && strcmp(b + strlen(a), ".json") == 0) || strcmp(a, b) == 0;
}

/* Where --refs puts the URL: by the longest prefix that has such a file, else that fits. NULL if none fits.
 */
static const char *mirrored_path(struct loader *loader, const char *uri)
{
    const struct load_options *options = &loader->definition->options;
    const char *best = NULL;
    size_t best_size = 0;
    bool best_exists = false;

    for (size_t i = 0; i < options->mirrors.count; i++) {
        const struct mirror *mirror = &options->mirrors.items[i];
        size_t size = strlen(mirror->prefix);

        if (!starts_with(uri, mirror->prefix))
            continue;

        const char *rest = uri_decode(loader->arena, uri + size + (uri[size] == '/')).data;
        const char *path = path_in(loader->arena, mirror->folder, rest);
        bool exists = existing_file(loader->arena, path) != NULL;

        if (exists == best_exists ? size > best_size : exists) {
            best = path;
            best_size = size;
            best_exists = exists;
        }
    }
    return best;
}

/* Where the file would be if the folder of this file stood for the folder of its base. NULL if nowhere. */
static const char *local_path(struct arena *arena, const struct scope *scope, const char *written,
                              const char *uri)
{
    while (scope->outer && scope->outer->base != scope->base && holds_own_references(scope->outer->root))
        scope = scope->outer;

    const char *path = scope->root->at.source->path;
    size_t base_size = folder_size(scope->base);
    const char *relative = base_size && strncmp(uri, scope->base, base_size) == 0 ? uri + base_size : written;

    if (starts_with(uri, "file:///") && (uri_is_absolute(relative) || relative[0] == '/'))
        return uri_decode(arena, uri + strlen("file://")).data;
    if (uri_is_absolute(relative) || relative[0] == '/')
        return NULL;
    return path_beside(arena, path, uri_decode(arena, relative).data);
}

/* A resource that is wanted, and where it may lie. */
struct wanted {
    const char *written, *uri;
    const char *mirrored, *local; /* paths, or NULL */
    bool is_remote;
    struct span at;
};

static void report_missing(struct diagnostics *diagnostics, const struct wanted *wanted)
{
    if (wanted->mirrored)
        report_error(diagnostics, wanted->at, "unresolved-reference",
                     "--refs puts '%s' at '%s', and there is no such file", wanted->uri, wanted->mirrored);
    else if (wanted->local && !wanted->is_remote)
        report_error(diagnostics, wanted->at, "unresolved-reference",
                     "no schema has the $id '%s', and there is no file '%s'", wanted->written, wanted->local);
    else
        report_error(diagnostics, wanted->at, "remote-reference",
                     "'%s' is not fetched; save it in a folder, and give --refs %.*s=FOLDER", wanted->uri,
                     (int)folder_size(wanted->uri), wanted->uri);
}

static struct scope *open_resource(struct loader *loader, const struct wanted *wanted,
                                   struct diagnostics *misses)
{
    const char *mirrored = existing_file(loader->arena, wanted->mirrored);
    const char *local = existing_file(loader->arena, wanted->local);

    if (mirrored)
        return open_document(loader, mirrored, wanted->at);
    if (local) {
        struct scope *opened = open_document(loader, local, wanted->at);

        /* A local file stands in for a URL only if it says that it is that URL. */
        if (!opened || !wanted->is_remote || is_same_but_for_extension(opened->base, wanted->uri))
            return opened;
    }

    struct scope *metaschema = open_metaschema(loader, wanted->uri);

    if (!metaschema)
        report_missing(misses, wanted);
    return metaschema;
}

struct scope *find_resource(struct loader *loader, struct scope *scope, const char *written, struct span at,
                            struct diagnostics *misses)
{
    const char *uri = uri_resolve(loader->arena, scope->base, written);
    struct scope *found = table_get(&loader->catalog->resources, uri, strlen(uri));

    if (!found) {
        struct wanted wanted = {
            .written = written,
            .uri = uri,
            .mirrored = mirrored_path(loader, written[0] == '/' && starts_with(uri, "file:") ? written : uri),
            .local = local_path(loader->arena, scope, written, uri),
            .is_remote = uri_is_absolute(written) && !starts_with(uri, "file:"),
            .at = at};

        return open_resource(loader, &wanted, misses);
    }
    if (!found->twin)
        return found;
    report_error(misses, at, "ambiguous-reference", "different schemas have the $id '%s'; give each its own",
                 written);
    report_note(misses, found->root->at, "one is here");
    report_note(misses, found->twin->at, "and one is here");
    return NULL;
}
