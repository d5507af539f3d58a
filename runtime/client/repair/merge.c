/* Both answers are taken as they came, in the route's dialect, since a rejected one leaves no value. */
#include "repair/merge.h"

enum {
    MAX_STEPS = 1 << 25
};

struct merger {
    struct tenon_blame blame;
    struct tenon_matcher matcher;
    struct tenon_merge *merge;
};

/* A container that is being written. */
struct container {
    const struct tenon_span *answer;
    struct tenon_match match;
    bool fills; /* it, or one around it, has too little */
    bool shrinks;
    size_t written;
};

static void merge_value(struct merger *merger, const struct tenon_span *answer,
                        const struct tenon_span *reply, bool fills);

static void copy(struct merger *merger, const struct tenon_span *span)
{
    tenon_span_compact(span, &merger->merge->text);
}

static void begin_element(struct merger *merger, struct container *container,
                          const struct tenon_element *element)
{
    if (container->written++ > 0)
        tenon_bytes_add(&merger->merge->text, ",");
    if (container->answer->text[0] == '{') {
        copy(merger, element->key);
        tenon_bytes_add(&merger->merge->text, ":");
    }
}

static void copy_element(struct merger *merger, struct container *container,
                         const struct tenon_element *element)
{
    begin_element(merger, container, element);
    copy(merger, element->span);
}

static void merge_element(struct merger *merger, struct container *container,
                          const struct tenon_element *element)
{
    begin_element(merger, container, element);
    merge_value(merger, element->span, element->mate->span, container->fills);
}

/* Whether a member that only the reply has was asked for. */
static bool is_wanted(const struct merger *merger, const struct container *container,
                      const struct tenon_element *element)
{
    return container->fills || container->shrinks ||
           tenon_is_gap(&merger->blame, container->answer, element->key);
}

/* The member that holds this one's value in the reply, under a key that nothing asked for. */
static struct tenon_element *find_renamed(struct merger *merger, const struct container *container,
                                          const struct tenon_element *element)
{
    struct tenon_elements reply = container->match.reply;

    for (struct tenon_element *other = reply.items; other < reply.items + reply.count; other++)
        if (!other->mate && !is_wanted(merger, container, other) &&
            tenon_is_same_value(&merger->matcher, element->content, other->content))
            return other;
    return NULL;
}

static void keep_unmended(struct merger *merger, struct container *container,
                          const struct tenon_element *element)
{
    if (tenon_is_marked(&merger->blame, element->span, ~0u))
        merger->merge->lost_content = true;
    copy_element(merger, container, element);
}

/* A blamed member goes, unless its value would be lost while the reply keeps it elsewhere. */
static void settle_dropped_member(struct merger *merger, struct container *container,
                                  struct tenon_element *element)
{
    struct tenon_element *renamed = find_renamed(merger, container, element);

    if (renamed && tenon_is_marked(&merger->blame, element->span, TENON_MARK_NAME)) {
        renamed->mate = element;
        copy_element(merger, container, renamed);
    } else if (renamed) {
        keep_unmended(merger, container, element);
    }
}

static void merge_members(struct merger *merger, struct container *container)
{
    struct tenon_elements answer = container->match.answer, reply = container->match.reply;

    for (struct tenon_element *element = answer.items; element < answer.items + answer.count; element++)
        if (element->mate)
            merge_element(merger, container, element);
        else if (tenon_is_marked(&merger->blame, element->span, TENON_MARK_WHOLE))
            settle_dropped_member(merger, container, element);
        else if (!container->shrinks)
            keep_unmended(merger, container, element);
    for (struct tenon_element *element = reply.items; element < reply.items + reply.count; element++)
        if (!element->mate && is_wanted(merger, container, element))
            copy_element(merger, container, element);
}

static void merge_items(struct merger *merger, struct container *container)
{
    struct tenon_elements answer = container->match.answer;

    tenon_match_positions(&merger->matcher, &container->match);

    /* While an item of the reply is unaccounted for, a blamed one may have turned into it. */
    bool rest_has_gone = tenon_count_unmatched(container->match.reply) == 0;

    for (struct tenon_element *item = answer.items; item < answer.items + answer.count; item++)
        if (item->mate)
            merge_element(merger, container, item);
        else if (!rest_has_gone ||
                 !tenon_is_marked(&merger->blame, item->span, TENON_MARK_WHOLE | TENON_MARK_MAY_GO))
            keep_unmended(merger, container, item);
}

/* The reply says which items there are, and the answer what those that stay hold. */
static void resize_list(struct merger *merger, struct container *container)
{
    struct tenon_elements reply = container->match.reply;

    for (struct tenon_element *item = reply.items; item < reply.items + reply.count; item++)
        if (item->mate)
            merge_element(merger, container, item->mate);
        else
            copy_element(merger, container, item);
}

static void merge_elements(struct merger *merger, struct container *container)
{
    const struct tenon_match *match = &container->match;

    tenon_bytes_add(&merger->merge->text, container->answer->text[0] == '{' ? "{" : "[");
    if (match->has_keys)
        merge_members(merger, container);
    else if (container->shrinks || (container->fills && match->reply.count >= match->answer.count))
        resize_list(merger, container);
    else
        merge_items(merger, container);
    tenon_bytes_add(&merger->merge->text, container->answer->text[0] == '{' ? "}" : "]");
}

static void merge_container(struct merger *merger, const struct tenon_span *answer,
                            const struct tenon_span *reply, bool fills)
{
    struct container container = {.answer = answer,
                                  .fills = fills,
                                  .shrinks = tenon_is_marked(&merger->blame, answer, TENON_MARK_TOO_MANY)};

    if (tenon_match_elements(&merger->matcher, &container.match, answer, reply)) {
        merge_elements(merger, &container);
    } else {
        merger->merge->lost_content = true;
        copy(merger, answer);
    }
    tenon_match_free(&container.match);
}

static void merge_value(struct merger *merger, const struct tenon_span *answer,
                        const struct tenon_span *reply, bool fills)
{
    bool is_container = answer->text[0] == '{' || answer->text[0] == '[';
    bool is_empty = is_container ? answer->extent == 1 : answer->text[0] == 'n' || tenon_span_is(answer, "");

    fills = fills || tenon_is_marked(&merger->blame, answer, TENON_MARK_TOO_FEW);
    if (tenon_is_marked(&merger->blame, answer, TENON_MARK_WHOLE) || (fills && is_empty))
        copy(merger, reply);
    else if (is_container && (fills || tenon_is_marked(&merger->blame, answer, ~0u)))
        merge_container(merger, answer, reply, fills);
    else
        copy(merger, answer);
}

static void merge_roots(struct merger *merger, const struct tenon_span *reply)
{
    struct tenon_bytes *text = &merger->merge->text, *whole_reply = &merger->matcher.scratch;

    merge_value(merger, merger->blame.root, reply, false);
    whole_reply->size = 0;
    tenon_span_compact(reply, whole_reply);
    merger->merge->is_reply = strcmp(tenon_bytes_text(text), tenon_bytes_text(whole_reply)) == 0;
}

bool tenon_merge(struct tenon_merge *merge, const struct tenon_receipt *answer,
                 const struct tenon_receipt *reply)
{
    struct merger merger = {.matcher = {.blame = &merger.blame, .steps_left = MAX_STEPS}, .merge = merge};
    struct tenon_view view = {0};
    const struct tenon_span *reply_root = tenon_read_judged(&view, reply);
    struct tenon_string payload = answer->generation->envelope.payload;
    bool has_blame = tenon_blame_find(&merger.blame, answer);

    merge->text.size = 0;
    merge->is_reply = false;
    merge->lost_content = !has_blame || !merger.blame.root || !reply_root; /* more values than a view holds */
    if (merge->lost_content)
        tenon_bytes_append(&merge->text, payload.data, payload.size);
    else
        merge_roots(&merger, reply_root);

    bool had_memory = has_blame && !tenon_view_failed(&view) && !merger.matcher.out_of_memory &&
                      !merger.matcher.scratch.failed && !merge->text.failed;

    tenon_bytes_free(&merger.matcher.scratch);
    tenon_blame_free(&merger.blame);
    tenon_view_free(&view);
    return had_memory;
}
