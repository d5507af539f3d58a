/* Collects an answer from the pieces that a family finds. */
#include "envelope/notes.h"

static void keep_first(struct tenon_decoder *decoder, const struct tenon_span *body, const char *path,
                       struct tenon_bytes *kept)
{
    if (path && kept->size == 0)
        tenon_span_decode(tenon_value_at(decoder, body, path), kept);
}

/* An event of a stream replaces the counts that it has, unless they are all 0, which is a placeholder. */
static void note_counts(struct tenon_decoder *decoder, const struct tenon_span *usage,
                        const char *const *paths, uint64_t *counts, uint64_t *total)
{
    uint64_t latest[TENON_MAX_COUNTS], given = 0, sum = 0;

    memcpy(latest, counts, sizeof latest);
    for (size_t i = 0; i < TENON_MAX_COUNTS && paths[i]; i++) {
        if (tenon_span_count(tenon_value_at(decoder, usage, paths[i]), &latest[i])) {
            decoder->envelope.has_usage = true;
            given += latest[i];
        }
        sum += latest[i];
    }
    if (given > 0) {
        memcpy(counts, latest, sizeof latest);
        *total = sum;
    }
}

static void note_share(struct tenon_decoder *decoder, const struct tenon_span *usage, const char *path,
                       uint64_t *share)
{
    uint64_t latest;

    if (path && tenon_span_count(tenon_value_at(decoder, usage, path), &latest) && latest > 0)
        *share = latest;
}

void tenon_note_identity(struct tenon_decoder *decoder, const struct tenon_span *body)
{
    const struct tenon_family *family = decoder->family;
    const struct tenon_span *usage = family->usage ? tenon_value_at(decoder, body, family->usage) : body;
    struct tenon_envelope *envelope = &decoder->envelope;

    keep_first(decoder, body, family->id, &decoder->id);
    keep_first(decoder, body, family->model, &decoder->model);
    if (!usage)
        return;
    note_counts(decoder, usage, family->input_tokens, decoder->input_counts, &envelope->input_tokens);
    note_counts(decoder, usage, family->output_tokens, decoder->output_counts, &envelope->output_tokens);
    if (family->repeats_usage && decoder->framing == TENON_FRAMING_EVENTS && !decoder->finish)
        return;
    note_share(decoder, usage, family->cached_tokens, &envelope->cached_tokens);
    note_share(decoder, usage, family->reasoning_tokens, &envelope->reasoning_tokens);
}

void tenon_note_finish(struct tenon_decoder *decoder, const struct tenon_span *word,
                       enum tenon_finish_reason finish)
{
    /* Nothing that follows turns a cut-off or filtered answer into a finished one. */
    if (!tenon_is_still_open(decoder) || (decoder->finish && finish == TENON_FINISH_STOP))
        return;
    decoder->finish = finish;
    decoder->reason.size = 0;
    tenon_span_decode(word, &decoder->reason);
}

void tenon_note_reason(struct tenon_decoder *decoder, const struct tenon_span *word)
{
    const struct tenon_reason *reason = decoder->family->reasons;

    if (!word || tenon_span_is(word, ""))
        return;
    while (reason->word && !tenon_span_is(word, reason->word))
        reason++;
    if (!reason->word && !decoder->error)
        tenon_advise_by_kind(&decoder->advice, word);
    if (decoder->sent.forces_tool && (tenon_span_is(word, "tool_use") || tenon_span_is(word, "tool_calls")))
        tenon_note_finish(decoder, word, TENON_FINISH_STOP);
    else
        tenon_note_finish(decoder, word, reason->word ? reason->finish : TENON_FINISH_PROVIDER_ERROR);
}

static void add_piece(struct tenon_decoder *decoder, struct tenon_bytes *text,
                      const struct tenon_span *string)
{
    if (!string || string->size == 2 || !tenon_is_still_open(decoder))
        return;
    tenon_bytes_append(text, string->text + 1, string->size - 2);
    /* A stop vouches only for the text before it. */
    if (decoder->finish == TENON_FINISH_STOP && text == &decoder->text)
        decoder->finish = 0;
}

void tenon_note_text(struct tenon_decoder *decoder, const struct tenon_span *string)
{
    if (!decoder->sent.forces_tool)
        add_piece(decoder, &decoder->text, string);
}

void tenon_note_refusal(struct tenon_decoder *decoder, const struct tenon_span *string)
{
    add_piece(decoder, &decoder->refusal, string);
}

void tenon_note_tool_use(struct tenon_decoder *decoder)
{
    decoder->text.size = 0;
    decoder->text_serial++;
}

const struct tenon_span *tenon_first_choice(struct tenon_decoder *decoder, const struct tenon_span *body,
                                            const char *path)
{
    const struct tenon_span *choices = tenon_array_at(decoder, body, path), *first = NULL;

    for (const struct tenon_span *choice = NULL; (choice = tenon_next_item(choices, choice));) {
        const struct tenon_span *index = tenon_value_at(decoder, choice, "index");

        if (index ? index->size != 1 || index->text[0] != '0' : first != NULL)
            continue;
        if (first)
            tenon_note_malformed(decoder, "two choices claim to be the first");
        first = choice;
    }
    return first;
}
