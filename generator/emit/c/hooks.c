#include "emit/c/hooks.h"

#include "names/names.h"
#include "support/digest.h"

static const char *check_signature(struct writer *w, const struct entry *entry)
{
    return arena_printf(w->text.arena, "void %s_check(const %s *value, struct tenon_check *check)",
                        entry->name, entry_type_name(entry));
}

static const char *hook_signature(struct writer *w, const struct hook *hook)
{
    return arena_printf(w->text.arena, "void %s(const %s *value, struct tenon_check *check)", hook->c_name,
                        c_type_name(w->text.arena, hook->uses.items[0].type));
}

static void describe_hook(struct writer *w, const char *opening, const struct hook *hook)
{
    write_comment(w, string_of(arena_printf(w->text.arena, "%s %s%s.", opening,
                                            *hook->path ? "each value at " : "the whole value", hook->path)));
}

void emit_hook_prototypes(struct writer *w, const struct entry *entry)
{
    write_blank_line(w);
    write_comment(w, string_of("You define this, in a file that the generator never overwrites. It runs once "
                               "the schema's own checks pass."));
    write_line(w, "%s;", check_signature(w, entry));
    for (size_t i = 0; entry->rules && i < entry->rules->hooks.count; i++) {
        write_blank_line(w);
        describe_hook(w, "You define this too. It judges", entry->rules->hooks.items[i]);
        write_line(w, "%s;", hook_signature(w, entry->rules->hooks.items[i]));
    }
    write_blank_line(w);
}

void emit_hook_stub(struct writer *w, const struct hook *hook)
{
    describe_hook(w, "Until you write it, this rejects", hook);
    open_function(w, "%s", hook_signature(w, hook));
    write_line(w, "TENON_REJECT(check, *value, \"%s\", \"%s has not been written yet\");", hook->code,
               hook->c_name);
    close_block(w, "");
}

void emit_check_stub(struct writer *w, const struct entry *entry)
{
    open_function(w, "%s", check_signature(w, entry));
    write_line(w, "(void)value;");
    write_line(w, "(void)check;");
    close_block(w, "");
}

static void emit_stubs(struct writer *w, const struct entry *entry)
{
    write_blank_line(w);
    emit_check_stub(w, entry);
    for (size_t i = 0; entry->rules && i < entry->rules->hooks.count; i++) {
        write_blank_line(w);
        emit_hook_stub(w, entry->rules->hooks.items[i]);
    }
}

/* Of all that follows it, so that any edit shows. */
static const char *seal_of(struct arena *arena, const char *rest)
{
    return arena_printf(
        arena,
        "/*\n * This file is yours. tenon keeps it in step with the entries until you edit it (%.8s).\n",
        sha256_of(arena, string_of(rest)));
}

bool are_untouched_stubs(const struct model *model, const char *text)
{
    size_t size = strlen(seal_of(model->arena, ""));

    return strlen(text) > size && strncmp(text, seal_of(model->arena, text + size), size) == 0 &&
           strstr(text, arena_printf(model->arena, "#include \"%s.h\"", model->name));
}

struct tenon_string render_hooks(const struct model *model)
{
    static const char advice[] =
        " *\n"
        " * A hook sees only values that passed the schema, and finds the parser's context in\n"
        " * check->context. To reject the answer, blame a member; the path is worked out from it:\n"
        " *\n"
        " *     TENON_REJECT(check, value->total, \"wrong_total\", \"expected the sum of the lines\");\n"
        " */";
    struct writer w = writer_new(model->arena);

    write_line(&w, "%s\n#include \"%s.h\"", advice, model->name);
    for (size_t i = 0; i < model->entries.count; i++)
        emit_stubs(&w, model->entries.items[i]);

    const char *opening = is_linked(model)
                              ? seal_of(model->arena, w.text.data)
                              : "/*\n * This file is yours: tenon wrote it once, and will never change it.\n";

    return string_of(arena_printf(model->arena, "%s%s", opening, w.text.data));
}
