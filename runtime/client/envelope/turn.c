/*
 * Keeps the assistant's turn, to be sent back. It is copied as text and never parsed into a tree, so that
 * signatures, numbers and members that tenon does not know stay as they came.
 */
#include <stdlib.h>

#include "envelope/notes.h"

enum {
    MAX_BLOCKS = 4096
};

struct grown_member {
    struct tenon_bytes text;
    bool is_value; /* else the inside of a string or a list */
};

struct tenon_turn_block {
    uint64_t key;
    const char *wrapper;
    struct tenon_bytes fixed;                     /* the members that no growth names */
    struct grown_member grown[TENON_MAX_GROWTHS]; /* by the family's growths */
};

static void separate(struct tenon_bytes *list)
{
    if (list->size > 0)
        tenon_bytes_add(list, ",");
}

static void add_span(struct tenon_bytes *out, const struct tenon_span *span)
{
    tenon_bytes_append(out, span->text, span->size);
}

static void add_inside(struct tenon_bytes *out, const struct tenon_span *span)
{
    tenon_bytes_append(out, span->text + 1, span->size - 2);
}

/* Providers send blocks of empty text, and refuse to take them back. */
static bool is_blank(struct tenon_view *view, const struct tenon_span *block)
{
    for (const struct tenon_span *key = NULL; (key = tenon_next_key(block, key));)
        if (!tenon_span_is(key, "text") && !tenon_span_is(key, "type") && !tenon_span_has_type(key + 1, 'n'))
            return false;
    return tenon_span_is(tenon_find(view, block, "text"), "");
}

void tenon_keep_block(struct tenon_decoder *decoder, const struct tenon_span *block)
{
    if (!decoder->keeps_turn || !tenon_span_has_type(block, '{') || is_blank(&decoder->view, block))
        return;
    separate(&decoder->turn);
    add_span(&decoder->turn, block);
}

static struct tenon_turn_block *add_block(struct tenon_decoder *decoder, uint64_t key, const char *wrapper)
{
    if (decoder->block_count == MAX_BLOCKS) {
        tenon_note_error(decoder, "response_too_large", "the stream holds more than 4,096 blocks");
        return NULL;
    }

    struct tenon_turn_block *blocks = realloc(decoder->blocks, (decoder->block_count + 1) * sizeof *blocks);

    if (!blocks) {
        decoder->lacks_memory = true;
        return NULL;
    }
    decoder->blocks = blocks;
    blocks[decoder->block_count] = (struct tenon_turn_block){.key = key, .wrapper = wrapper};
    return &blocks[decoder->block_count++];
}

static void grow_member(struct grown_member *member, const struct tenon_growth *growth,
                        const struct tenon_span *piece)
{
    bool is_string = tenon_span_has_type(piece, '"');
    bool is_value = growth->join == TENON_JOIN_LAST || (growth->join != TENON_JOIN_LIST && !is_string);

    if (is_value || member->is_value)
        member->text.size = 0;
    member->is_value = is_value;
    if (growth->join == TENON_JOIN_LIST)
        separate(&member->text);
    if (is_value || (growth->join == TENON_JOIN_LIST && !tenon_span_has_type(piece, '[')))
        add_span(&member->text, piece);
    else
        add_inside(&member->text, piece);
}

static bool adds_nothing(const struct tenon_span *piece)
{
    return !piece || tenon_span_has_type(piece, 'n') || tenon_span_is(piece, "") ||
           (tenon_span_has_type(piece, '[') && piece->extent == 1);
}

/* What a block begins with stands only until a piece comes, unless it is a first piece itself. */
static void begin_member(const struct tenon_growth *growths, struct tenon_turn_block *block,
                         const struct tenon_span *key)
{
    size_t i = 0;

    while (i < TENON_MAX_GROWTHS && !(growths[i].member && tenon_span_is(key, growths[i].member)))
        i++;
    if (i == TENON_MAX_GROWTHS) {
        separate(&block->fixed);
        add_span(&block->fixed, key);
        tenon_bytes_add(&block->fixed, ":");
        add_span(&block->fixed, key + 1);
    } else {
        grow_member(&block->grown[i],
                    adds_nothing(key + 1) ? &(struct tenon_growth){.join = TENON_JOIN_LAST} : &growths[i],
                    key + 1);
    }
}

void tenon_begin_block(struct tenon_decoder *decoder, uint64_t key, const char *wrapper,
                       const struct tenon_span *members)
{
    struct tenon_turn_block *block = decoder->keeps_turn && members ? add_block(decoder, key, wrapper) : NULL;

    for (const struct tenon_span *name = NULL; block && (name = tenon_next_key(members, name));)
        begin_member(decoder->family->growths, block, name);
}

static struct tenon_turn_block *block_at(struct tenon_decoder *decoder, uint64_t key, const char *wrapper)
{
    for (size_t i = decoder->block_count; i-- > 0;)
        if (decoder->blocks[i].key == key)
            return &decoder->blocks[i];
    return add_block(decoder, key, wrapper);
}

void tenon_grow_block(struct tenon_decoder *decoder, uint64_t key, const struct tenon_span *delta)
{
    const struct tenon_growth *growths = decoder->family->growths;

    for (size_t i = 0; decoder->keeps_turn && i < TENON_MAX_GROWTHS && growths[i].path; i++) {
        const struct tenon_span *piece = tenon_value_at(decoder, delta, growths[i].path);
        struct tenon_turn_block *block =
            adds_nothing(piece) ? NULL : block_at(decoder, key, growths[i].wrapper);

        if (block)
            grow_member(&block->grown[i], &growths[i], piece);
    }
}

void tenon_grow_message(struct tenon_decoder *decoder, const struct tenon_span *delta)
{
    if (!decoder->keeps_turn || !delta)
        return;
    if (decoder->block_count == 0 && add_block(decoder, 0, NULL))
        tenon_bytes_add(&decoder->blocks->fixed, "\"role\":\"assistant\"");
    tenon_grow_block(decoder, 0, delta);
}

void tenon_add_arguments(struct tenon_decoder *decoder, const struct tenon_bytes *text,
                         struct tenon_bytes *out)
{
    if (tenon_span_has_type(tenon_view_read(&decoder->view, text->data, text->size), '{'))
        tenon_bytes_add_readable(out, text->data, text->size);
    else
        tenon_bytes_add(out, "{}");
}

static bool lacks_member(const struct tenon_turn_block *block, const struct tenon_growth *growth)
{
    return growth->blank &&
           (!growth->wrapper || (block->wrapper && strcmp(growth->wrapper, block->wrapper) == 0));
}

static void write_member(struct tenon_decoder *decoder, struct grown_member *member,
                         const struct tenon_growth *growth, struct tenon_bytes *out)
{
    const char *ends = growth->join == TENON_JOIN_LIST ? "[]" : "\"\"";

    separate(out);
    tenon_bytes_printf(out, "\"%s\":", growth->member);
    if (growth->join == TENON_JOIN_JSON && !member->is_value) {
        tenon_bytes_unescape(&member->text, 0);
        tenon_add_arguments(decoder, &member->text, out);
    } else {
        tenon_bytes_append(out, ends, !member->is_value);
        tenon_bytes_append(out, member->text.data, member->text.size);
        tenon_bytes_append(out, ends + 1, !member->is_value);
    }
}

static void write_blank(const struct tenon_growth *growth, struct tenon_bytes *out)
{
    separate(out);
    tenon_bytes_printf(out, "\"%s\":%s", growth->member, growth->blank);
}

static void wrap(const char *wrapper, const struct tenon_bytes *members, struct tenon_bytes *out)
{
    size_t depth = 1;

    for (size_t size; wrapper && *wrapper; wrapper += size + (wrapper[size] == '.'), depth++) {
        size = strcspn(wrapper, ".");
        tenon_bytes_printf(out, "{\"%.*s\":", (int)size, wrapper);
    }
    tenon_bytes_add(out, "{");
    tenon_bytes_append(out, members->data, members->size);
    while (depth-- > 0)
        tenon_bytes_add(out, "}");
}

static void write_block(struct tenon_decoder *decoder, struct tenon_turn_block *block)
{
    const struct tenon_family *family = decoder->family;
    struct tenon_bytes whole = {0};

    for (size_t i = 0; i < TENON_MAX_GROWTHS; i++) {
        if (block->grown[i].text.size > 0)
            write_member(decoder, &block->grown[i], &family->growths[i], &block->fixed);
        else if (lacks_member(block, &family->growths[i]))
            write_blank(&family->growths[i], &block->fixed);
        decoder->lacks_memory = decoder->lacks_memory || block->grown[i].text.failed;
    }
    if (family->write_calls && decoder->call_count > 0)
        family->write_calls(decoder, &block->fixed);
    wrap(block->wrapper, &block->fixed, &whole);
    tenon_keep_block(decoder, tenon_view_read(&decoder->view, whole.data, whole.size));
    decoder->lacks_memory = decoder->lacks_memory || block->fixed.failed || whole.failed;
    tenon_bytes_free(&whole);
}

void tenon_finish_turn(struct tenon_decoder *decoder)
{
    const char *opening = decoder->family->turn_opening;

    for (size_t i = 0; i < decoder->block_count; i++)
        write_block(decoder, &decoder->blocks[i]);
    if (decoder->turn.size == 0)
        return;

    struct tenon_bytes turn = {.failed = decoder->turn.failed};

    tenon_bytes_add(&turn, opening ? opening : "");
    tenon_bytes_add_readable(&turn, decoder->turn.data, decoder->turn.size);
    tenon_bytes_add(&turn, opening ? "]}" : "");
    tenon_drop_turn(decoder);
    tenon_bytes_free(&decoder->turn);
    decoder->turn = turn;
}

void tenon_drop_turn(struct tenon_decoder *decoder)
{
    for (size_t i = 0; i < decoder->block_count; i++) {
        tenon_bytes_free(&decoder->blocks[i].fixed);
        for (size_t j = 0; j < TENON_MAX_GROWTHS; j++)
            tenon_bytes_free(&decoder->blocks[i].grown[j].text);
    }
    free(decoder->blocks);
    decoder->blocks = NULL;
    decoder->block_count = decoder->turn.size = 0;
}

struct tenon_string tenon_decoder_turn(const struct tenon_decoder *decoder)
{
    return (struct tenon_string){tenon_bytes_text(&decoder->turn), decoder->turn.size};
}
