#include "envelope/arrivals.h"

#include "envelope/notes.h"

/* What holds the text and the calls so far. */
static const struct tenon_decoder *collector_of(const struct tenon_decoder *decoder)
{
    return decoder->deltas ? decoder->deltas : decoder;
}

static struct tenon_arrival arrival_of(const struct tenon_found_call *call)
{
    struct tenon_string text = {tenon_bytes_text(&call->arguments), call->arguments.size};

    /* A stream's calls begin with these, which its pieces then replace. */
    if (call->is_decoded && strcmp(text.data, "{}") == 0)
        text.size = 0;
    return (struct tenon_arrival){tenon_bytes_text(&call->name), text, !call->is_decoded, call->serial};
}

struct tenon_arrival tenon_arriving_answer(const struct tenon_decoder *decoder)
{
    const struct tenon_decoder *collector = collector_of(decoder);

    for (size_t i = 0; decoder->sent.forces_tool && i < collector->call_count; i++)
        if (tenon_is_answer(&decoder->sent, &collector->calls[i]))
            return arrival_of(&collector->calls[i]);
    return (struct tenon_arrival){.text = {tenon_bytes_text(&collector->text), collector->text.size},
                                  .is_escaped = true,
                                  .serial = collector->text_serial};
}

bool tenon_next_arriving_call(const struct tenon_decoder *decoder, size_t *cursor,
                              struct tenon_arrival *arrival)
{
    const struct tenon_decoder *collector = collector_of(decoder);

    while (*cursor < collector->call_count && collector->calls[*cursor].name.size > 0) {
        const struct tenon_found_call *call = &collector->calls[(*cursor)++];

        if (!tenon_is_answer(&decoder->sent, call)) {
            *arrival = arrival_of(call);
            return true;
        }
    }
    return false;
}

bool tenon_decoder_has_failed(const struct tenon_decoder *decoder)
{
    return decoder->error || collector_of(decoder)->error || collector_of(decoder)->refusal.size > 0 ||
           (decoder->finish && decoder->finish != TENON_FINISH_STOP &&
            decoder->finish != TENON_FINISH_NO_OUTPUT);
}

/* Arguments that came whole may yet be replaced, and an answer beside another call is not taken. */
bool tenon_decoder_may_stop(const struct tenon_decoder *decoder)
{
    return !decoder->ended && !decoder->finish && tenon_arriving_answer(decoder).is_escaped &&
           collector_of(decoder)->call_count == (decoder->sent.forces_tool ? 1 : 0);
}

void tenon_decoder_stop(struct tenon_decoder *decoder, struct tenon_string answer)
{
    decoder->error = TENON_FINISH_STOPPED_EARLY;
    tenon_bytes_append(&decoder->stopped_answer, answer.data, answer.size);
}
