/* The generator holds defaults to the definition's limit on text. A parser can lower that limit. */
#include "rules/select.h"
#include "tenon/gen/readers.h"
#include "value/constraint_rows.h"
#include "json/text.h"

/* Of the longest string or key in the JSON, decoded. */
static size_t longest_text_in(const char *json)
{
    size_t longest = 0;

    for (const char *at = json; at && (at = strchr(at, '"')); at++) {
        size_t size = 0;
        char bytes[4];

        for (at++; *at != '"';) {
            if (*at == '\\') {
                size += tenon_decode_escape(&at, bytes);
            } else {
                size++;
                at++;
            }
        }
        longest = size > longest ? size : longest;
    }
    return longest;
}

static size_t text_size_of(struct tenon_value value)
{
    if (value.type->storage == TENON_STORE_RAW)
        return longest_text_in(tenon_text_of(value).data);
    if (value.type->storage == TENON_STORE_STRING || value.type->storage == TENON_STORE_ENUM)
        return tenon_text_of(value).size;
    return 0;
}

static void vet_default_size(struct tenon_judgement *judgement, size_t size, const struct tenon_path *path)
{
    const struct tenon_constraint_row *limit = TENON_ROW_OF(MAX_TEXT_BYTES);

    if (size > judgement->parser->max_text_bytes)
        tenon_report(judgement, TENON_STAGE_SEMANTICS, path, TENON_NO_OFFSET, limit->code, limit->keyword,
                     "expected a value here, since the default is over the limit on text");
}

static void vet_defaults_in(struct tenon_judgement *judgement, struct tenon_value value,
                            const struct tenon_path *path, bool is_default)
{
    struct tenon_path step = {path, NULL, 0, false};
    struct tenon_children children;

    value = tenon_resolve(value);
    if (value.presence == TENON_IS_HELD && is_default)
        vet_default_size(judgement, text_size_of(value), path);
    if (!tenon_children_of(value, &children))
        return;
    for (size_t i = 0; i < children.count; i++) {
        judgement->met_default = false;
        value = tenon_judged_child(judgement, &children, i, &step);
        if (is_default && step.chosen)
            vet_default_size(judgement, step.size, &step);
        vet_defaults_in(judgement, value, &step, is_default || judgement->met_default);
    }
}

void tenon_vet_defaults(struct tenon_judgement *judgement)
{
    if (judgement->parser->max_text_bytes != judgement->definition->max_text_bytes)
        vet_defaults_in(judgement, tenon_whole_value(judgement), NULL, false);
}
