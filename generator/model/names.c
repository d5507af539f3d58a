#include "model/names.h"

#include <string.h>

#include "model/names_passes.h"
#include "model/names_reserved.h"
#include "model/names_spelling.h"

const char *name_as_identifier(struct arena *arena, const char *name)
{
    if (is_plain_identifier(string_of(name)) && name[0] != '_' && name[strlen(name) - 1] != '_')
        return name;

    const char *words = name[0] ? spell_keeping_case(arena, string_of(name)) : "schema";

    return is_plain_identifier(string_of(words)) ? words : arena_printf(arena, "schema_%s", words);
}

bool is_reserved_model_name(struct arena *arena, const char *identifier)
{
    /* Some file systems take String.h for string.h. */
    return is_reserved_word(reserved_words(arena), identifier) ||
           is_library_name(arena, lower_case(arena, identifier));
}

struct scalar {
    const char *name, *c_type;
};

/* Zero for a type that has a tag of its own. */
static struct scalar scalar_of(const struct type *type)
{
    static const struct scalar integers[2][4] = {
        {{"int8", "int8_t"}, {"int16", "int16_t"}, {"int32", "int32_t"}, {"int64", "int64_t"}},
        {{"uint8", "uint8_t"}, {"uint16", "uint16_t"}, {"uint32", "uint32_t"}, {"uint64", "uint64_t"}},
    };
    static const struct scalar others[TYPE_CHECK + 1] = {
        [TYPE_NEVER] = {"nothing", "struct tenon_nothing"},
        [TYPE_NULL] = {"nothing", "struct tenon_nothing"},
        [TYPE_BOOLEAN] = {"bool", "bool"},
        [TYPE_NUMBER] = {"double", "double"},
        [TYPE_STRING] = {"string", "struct tenon_string"},
        [TYPE_RAW] = {"json", "struct tenon_json"},
    };
    unsigned bits = type->number.bits;

    if (type->kind != TYPE_INTEGER)
        return others[type->kind];
    return integers[type->number.is_unsigned][(bits > 8) + (bits > 16) + (bits > 32)];
}

const char *scalar_name(const struct type *type)
{
    return scalar_of(type).name;
}

const char *c_type_name(struct arena *arena, const struct type *type)
{
    if (scalar_of(type).c_type)
        return scalar_of(type).c_type;
    return arena_printf(arena, "%s %s", type->kind == TYPE_ENUM ? "enum" : "struct", type->c_name);
}

static const char *claim_constant(struct scope *scope, const struct type *type, struct tenon_string spelling)
{
    const char *name =
        arena_printf(scope->arena, "%s_%s", type->c_name, spell_snake_case(scope->arena, spelling));

    return claim_name(scope, (struct claim){.name = upper_case(scope->arena, name)}, spelling);
}

static void name_constants(struct scope *scope, struct type *type)
{
    if (type->kind == TYPE_ENUM) {
        type->c_constants = NEW_ARRAY(scope->arena, const char *, type->values->children.count);
        for (size_t i = 0; i < type->values->children.count; i++)
            type->c_constants[i] = claim_constant(scope, type, type->values->children.items[i].value->text);
    }
    for (size_t i = 0; type->kind == TYPE_UNION && i < type->choice.branches.count; i++) {
        struct member *branch = &type->choice.branches.items[i];

        branch->c_tag = claim_constant(scope, type, string_of(branch->c_name));
    }
}

static struct scope macro_scope(const struct model *model, const struct table *reserved)
{
    static const char *const fixed[] = {"GENERATED_H", "SCHEMA_SHA256", "MEMORY_MAX"};
    struct scope scope = {.arena = model->arena, .reserved = reserved};
    const char *prefix = upper_case(model->arena, model->name);

    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        try_claim(&scope, (struct claim){.name = arena_printf(model->arena, "%s_%s", prefix, fixed[i])});
    return scope;
}

struct scope names_in_capitals(const struct model *model)
{
    struct scope scope = macro_scope(model, reserved_words(model->arena));

    for (size_t i = 0; i < model->types.count; i++) {
        const struct type *type = model->types.items[i];

        for (size_t j = 0; type->kind == TYPE_ENUM && j < type->values->children.count; j++)
            try_claim(&scope, (struct claim){.name = type->c_constants[j]});
        for (size_t j = 0; type->kind == TYPE_UNION && j < type->choice.branches.count; j++)
            try_claim(&scope, (struct claim){.name = type->choice.branches.items[j].c_tag});
    }
    return scope;
}

const char *model_name_from(struct arena *arena, const char *wanted)
{
    const char *name = name_as_identifier(arena, wanted);

    return is_reserved_model_name(arena, name) ? arena_printf(arena, "%s_schema", lower_case(arena, name))
                                               : name;
}

void name_model(struct diagnostics *diagnostics, struct model *model, const char *name)
{
    struct arena *arena = model->arena;

    model->name = model_name_from(arena, name);

    struct namer namer = {arena, diagnostics, model, reserved_words(arena),
                          upper_case(arena, arena_printf(arena, "%s_", model->name))};

    for (size_t i = 0; i < model->types.count; i++)
        name_members(&namer, model->types.items[i]);

    type_list tagged = name_tags(&namer);
    struct scope constants = macro_scope(model, namer.reserved);

    for (size_t i = 0; i < tagged.count; i++)
        name_constants(&constants, tagged.items[i]);
}
