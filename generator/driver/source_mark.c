/*
 * The file that a manifest was generated from. No output may hold a path, so this is kept in an extended
 * attribute, relative to the manifest. Version control and some file systems do not keep it.
 */
#include "driver/output.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#include "support/text.h"

#if defined(__FreeBSD__)
#include <sys/extattr.h>
#define SET_MARK(path, text, size) extattr_set_file(path, EXTATTR_NAMESPACE_USER, "tenon.source", text, size)
#define GET_MARK(path, text, size) extattr_get_file(path, EXTATTR_NAMESPACE_USER, "tenon.source", text, size)
#elif defined(__APPLE__)
/* As in <sys/xattr.h>, which the headers of cross compilers leave out. */
int setxattr(const char *path, const char *name, const void *value, size_t size, uint32_t position,
             int options);
ssize_t getxattr(const char *path, const char *name, void *value, size_t size, uint32_t position,
                 int options);
#define SET_MARK(path, text, size) setxattr(path, "user.tenon.source", text, size, 0, 0)
#define GET_MARK(path, text, size) getxattr(path, "user.tenon.source", text, size, 0, 0)
#else
#include <sys/xattr.h>
#define SET_MARK(path, text, size) setxattr(path, "user.tenon.source", text, size, 0)
#define GET_MARK(path, text, size) getxattr(path, "user.tenon.source", text, size)
#endif

/* Both paths are absolute. The result leads from the first one's folder to the second. */
static struct tenon_string relative_path(struct arena *arena, const char *from, const char *to)
{
    struct text path = text_new(arena);
    size_t common = 0;

    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            common = i + 1;
    for (const char *slash = strchr(from + common, '/'); slash; slash = strchr(slash + 1, '/'))
        text_add(&path, "../");
    text_add(&path, to + common);
    return text_string(&path);
}

void mark_source(struct arena *arena, const char *manifest, const char *source)
{
    char from[PATH_MAX], to[PATH_MAX];

    if (realpath(manifest, from) && realpath(source, to)) {
        struct tenon_string path = relative_path(arena, from, to);

        (void)SET_MARK(manifest, path.data, path.size);
    }
}

const char *marked_source(struct arena *arena, const char *manifest)
{
    char real[PATH_MAX], mark[PATH_MAX];
    ssize_t size = GET_MARK(manifest, mark, sizeof mark);

    if (size <= 0 || !realpath(manifest, real))
        return NULL;
    *strrchr(real, '/') = '\0';
    return arena_printf(arena, "%s/%.*s", real, (int)size, mark);
}
