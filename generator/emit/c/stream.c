#include "emit/c/stream.h"

#include "names/c_types.h"

struct stream_emitter {
    struct writer *w;
    struct arena *arena;
    const char *name, *type;
};

static void open_inline(const struct stream_emitter *e, const char *comment, const char *result,
                        const char *verb, const char *parameters)
{
    write_blank_line(e->w);
    write_comment(e->w, string_of(comment));
    open_function(e->w, "%s\n%s_stream_%s(%s)", result, e->name, verb, parameters);
}

static void define_stages(const struct stream_emitter *e)
{
    open_inline(e, "Follows an answer as it arrives: pass each piece of it to tenon_stream_feed.",
                "static inline void", "start", "struct tenon_stream *stream, struct tenon_parser *parser");
    write_line(e->w, "tenon_stream_start(&%s_definition, stream, parser);", e->name);
    close_block(e->w, "");
    open_inline(
        e, "What has arrived, until the next peek. It is no accepted answer: show it, and never act on it.",
        "static inline bool", "peek",
        arena_printf(e->arena, "struct tenon_stream *stream, %s *so_far", e->type));
    write_line(e->w, "return tenon_stream_peek(stream, so_far);");
    close_block(e->w, "");
    open_inline(e, "Judges all that was fed, as a parse would. After a stop it gives the cause.",
                "TENON_NODISCARD static inline enum tenon_status", "finish",
                arena_printf(e->arena, "struct tenon_stream *stream, %s *out", e->type));
    write_line(e->w, "return tenon_stream_finish(stream, out);");
    close_block(e->w, "");
}

static void define_listening(const struct stream_emitter *e)
{
    const char *heard = arena_printf(e->arena, "(const char *, const %s *, void *)", e->type);

    open_inline(e, "", "static inline void", "relay",
                "const struct tenon_listener *listener, const char *path, const void *piece");
    write_line(e->w, "((void (*)%s)listener->typed)(", heard);
    write_line(e->w, "    path, (const %s *)piece, listener->context);", e->type);
    close_block(e->w, "");
    write_blank_line(e->w);
    write_comment(
        e->w, string_of("Calls hear(path, piece, context) as each value at a JSON Pointer closes. The step "
                        "\"*\" stands for any, and NULL for every path. The piece holds that value alone."));
    open_function(e->w,
                  "static inline void\n%s_stream_listen(struct tenon_stream *stream, const char *at,\n"
                  "    void (*hear)%s, void *context)",
                  e->name, heard);
    write_line(e->w, "struct tenon_listener listener = {at, %s_stream_relay, context, (void (*)(void))hear};",
               e->name);
    write_blank_line(e->w);
    write_line(e->w, "tenon_stream_listen(stream, listener);");
    close_block(e->w, "");
}

void emit_stream_functions(struct writer *w, const struct entry *entry)
{
    struct stream_emitter e = {w, entry->arena, entry->name, entry_type_name(entry)};

    /* A hook of the first edition may have one of their names. */
    if (entry->definition->options.edition == TENON_EDITION_1)
        return;
    define_stages(&e);
    define_listening(&e);
}
