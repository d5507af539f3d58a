#include "support/print_json.h"

#include <string.h>
#include <unistd.h>

#include "support/printable.h"

/* But for line feeds, all such characters stand in strings, where \uXXXX means the same. */
static void print_visibly(FILE *stream, const char *json)
{
    struct arena arena = {0};
    struct text text = text_new(&arena);

    while (*json) {
        size_t size = strcspn(json, "\n");

        text_add_visible(&text, (struct tenon_string){json, size});
        text_add_char(&text, '\n');
        json += size + (json[size] == '\n');
    }
    fputs(text.data, stream);
    arena_free(&arena);
}

bool print_json(FILE *stream, const char *json)
{
    size_t size = strlen(json);

    if (isatty(fileno(stream)))
        print_visibly(stream, json);
    else if (fwrite(json, 1, size, stream) > 0 && json[size - 1] != '\n')
        fputc('\n', stream);
    return !ferror(stream);
}
