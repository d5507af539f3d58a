/* Calls hand-written checks, and turns the address that one blames into a path. */
#include "rules/order.h"
#include "tenon/gen/scan.h"

/* Each rejection searches the hooked value, so one call gets only so many. */
#define TENON_MAX_REJECTIONS (4 * TENON_MAX_VIOLATIONS)

struct hook_blame {
    struct tenon_judgement *judgement;
    uintptr_t address;
    size_t size;
    const char *code, *message;
};

static bool blame_lies_in(const struct hook_blame *blame, const void *start, size_t size)
{
    uintptr_t offset = blame->address - (uintptr_t)start;

    return offset < size && blame->size <= size - offset;
}

/* The member's own bytes and flags, which are there even when it is absent. */
static bool blame_lies_in_member(const struct hook_blame *blame, const struct tenon_member *member,
                                 const unsigned char *base)
{
    const uint32_t both = TENON_MEMBER_OPTIONAL | TENON_MEMBER_NULLABLE;
    size_t size = member->flags & TENON_MEMBER_POINTER ? sizeof(void *) : member->type->size;

    return blame_lies_in(blame, base + member->offset, size) ||
           ((member->flags & both) && blame_lies_in(blame, base + member->has_offset, sizeof(bool))) ||
           ((member->flags & both) == both && blame_lies_in(blame, base + member->null_offset, sizeof(bool)));
}

static bool blame_lies_in_child(const struct hook_blame *blame, const struct tenon_children *children,
                                size_t index)
{
    if (index < children->member_count)
        return blame_lies_in_member(blame, &children->members[index], children->base);
    index -= children->member_count;
    return blame_lies_in(blame, children->items + index * children->item_size, children->item_size);
}

static bool blame_lies_in_text(const struct hook_blame *blame, struct tenon_value value)
{
    struct tenon_string text;

    if (value.type->storage != TENON_STORE_STRING && value.type->storage != TENON_STORE_RAW)
        return false;
    text = tenon_text_of(value);
    return blame_lies_in(blame, text.data, text.size);
}

/* Always true, so that a search can end with it. */
static bool report_blame(const struct hook_blame *blame, const struct tenon_path *path)
{
    char code[TENON_MAX_CODE_BYTES + 1];
    size_t size = 0;

    while (size < TENON_MAX_CODE_BYTES && blame->code[size])
        size++;
    size = tenon_utf8_valid_size(blame->code, size);
    memcpy(code, blame->code, size);
    code[size] = '\0';
    tenon_report(blame->judgement, TENON_STAGE_SEMANTICS, path, TENON_NO_OFFSET, code, tenon_hook_keyword,
                 blame->message);
    return true;
}

/* Reports at the deepest value that holds the address, if there is one. */
static bool place_blame(const struct hook_blame *blame, struct tenon_value value,
                        const struct tenon_path *path)
{
    struct tenon_path step = {path, NULL, 0, false};
    struct tenon_children children;

    value = tenon_resolve(value);
    if (value.presence != TENON_IS_HELD)
        return false;
    if (!tenon_children_of(value, &children))
        children.count = 0;
    for (size_t i = 0; i < children.count; i++) {
        if (place_blame(blame, tenon_child(&children, i, &step), &step))
            return true;
        if (blame_lies_in_child(blame, &children, i))
            return report_blame(blame, &step);
    }
    return (blame_lies_in(blame, value.bytes, value.type->size) || blame_lies_in_text(blame, value)) &&
           report_blame(blame, path);
}

void tenon_reject(struct tenon_check *check, const void *member, size_t size, const char *code,
                  const char *message)
{
    struct tenon_hook_call *call = check->call;
    struct tenon_parser *parser = call->judgement->parser;
    struct hook_blame blame = {call->judgement, (uintptr_t)member, size,
                               code && *code ? code : "hook_rejected", message ? message : ""};

    if (++call->rejections > TENON_MAX_REJECTIONS)
        parser->more_violations = true;
    if (!parser->more_violations && !place_blame(&blame, call->value, call->path))
        report_blame(&blame, call->path);
}

void tenon_visit_hooked(struct tenon_rule_run *run, struct tenon_value value, const struct tenon_path *path)
{
    tenon_call_hook(run->judgement, run->rule->hook, value.type, value.bytes, path);
}
