#include "load/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* With its colon; 0 if there is none. */
static size_t scheme_size(const char *uri)
{
    size_t size = strcspn(uri, ":/?");

    return uri[size] == ':' && isalpha((unsigned char)uri[0]) ? size + 1 : 0;
}

static size_t path_offset(const char *uri)
{
    size_t size = scheme_size(uri);

    return strncmp(uri + size, "//", 2) == 0 ? size + 2 + strcspn(uri + size + 2, "/?") : size;
}

bool uri_is_absolute(const char *uri)
{
    return path_offset(uri) > 0;
}

size_t folder_size(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? (size_t)(slash - path) + 1 : 0;
}

static const char *remove_dot_segments(struct arena *arena, const char *uri)
{
    struct text result = text_new(arena);
    size_t root = path_offset(uri) + (uri[path_offset(uri)] == '/');
    const char *cursor = uri + root;

    text_append(&result, uri, root);
    while (*cursor && *cursor != '?') {
        struct tenon_string segment = {cursor, strcspn(cursor, "/?")};
        size_t size = segment.size + (cursor[segment.size] == '/'), kept = result.size;

        if (string_is(segment, "..")) {
            while (kept > root && (kept == result.size || result.data[kept - 1] != '/'))
                kept--;
            text_truncate(&result, kept);
        } else if (!string_is(segment, "."))
            text_append(&result, cursor, size);
        cursor += size;
    }
    text_add(&result, cursor);
    return result.data;
}

const char *uri_resolve(struct arena *arena, const char *base, const char *reference)
{
    size_t root = path_offset(base), kept = strcspn(base, "?");
    const char *joint = "";

    if (!reference[0])
        return base;
    if (scheme_size(reference))
        kept = 0;
    else if (reference[0] == '/')
        kept = reference[1] == '/' ? scheme_size(base) : root;
    else if (reference[0] != '?') {
        joint = kept == root && root > scheme_size(base) ? "/" : "";
        while (kept > root && base[kept - 1] != '/')
            kept--;
    }
    return remove_dot_segments(arena, arena_printf(arena, "%.*s%s%s", (int)kept, base, joint, reference));
}

struct tenon_string uri_decode(struct arena *arena, const char *text)
{
    char *decoded = arena_alloc(arena, strlen(text) + 1, 1), *out = decoded;

    while (*text)
        if (text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            *out++ = (char)strtoul((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 3;
        } else
            *out++ = *text++;
    return (struct tenon_string){decoded, (size_t)(out - decoded)};
}

const char *path_beside(struct arena *arena, const char *path, const char *name)
{
    const char *joined =
        arena_printf(arena, "%.*s%s", name[0] == '/' ? 0 : (int)folder_size(path), path, name);

    return strcmp(joined, "-") == 0 ? "./-" : joined;
}
