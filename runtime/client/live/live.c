#include "live/live.h"

#include <stdlib.h>

#include "envelope/arrivals.h"
#include "live/intake.h"

/* From the decoder's text for an answer or a call, to the viewer. */
struct tenon_track {
    size_t serial; /* of the arrival */
    struct tenon_intake intake;
    struct tenon_preview preview;
};

static void free_track(struct tenon_live *live, size_t index)
{
    struct tenon_track *track = live->tracks[index];

    if (!track)
        return;
    tenon_end_preview(&track->preview);
    tenon_bytes_free(&track->intake.text);
    free(track);
    live->tracks[index] = NULL;
}

static struct tenon_track *track_at(const struct tenon_live *live, size_t index)
{
    return index < live->track_count ? live->tracks[index] : NULL;
}

static void withdraw_track(struct tenon_live *live, size_t index)
{
    if (!track_at(live, index))
        return;
    tenon_withdraw_preview(&live->tracks[index]->preview);
    free_track(live, index);
}

void tenon_withdraw_tracks(struct tenon_live *live)
{
    for (size_t i = 0; i < live->track_count; i++)
        withdraw_track(live, i);
}

static bool make_place(struct tenon_live *live, size_t index)
{
    if (index < live->track_count)
        return true;

    struct tenon_track **tracks = realloc(live->tracks, (index + 1) * sizeof(struct tenon_track *));

    if (!tracks)
        return false;
    live->tracks = tracks;
    while (live->track_count <= index)
        tracks[live->track_count++] = NULL;
    return true;
}

/* In place of any that is there. NULL for lack of memory, and nothing is then shown. */
static struct tenon_track *begin_track(struct tenon_live *live, size_t index,
                                       const struct tenon_subject *subject)
{
    withdraw_track(live, index);

    struct tenon_track *track = make_place(live, index) ? calloc(1, sizeof *track) : NULL;

    if (!track)
        return NULL;
    tenon_begin_preview(&track->preview, subject, &live->viewer);
    return live->tracks[index] = track;
}

static struct tenon_track *track_for(struct tenon_live *live, const struct tenon_decoder *decoder,
                                     size_t index, const struct tenon_arrival *arrival)
{
    struct tenon_track *track = track_at(live, index);
    struct tenon_subject subject;

    if (track && track->serial == arrival->serial)
        return track;
    withdraw_track(live, index);
    if (arrival->text.size == 0 || !live->find_subject(live->context, index, arrival->name, &subject) ||
        !(track = begin_track(live, index, &subject)))
        return NULL;
    track->serial = arrival->serial;
    if (index == TENON_ANSWER_TRACK) {
        track->intake.part = TENON_INTAKE_OPENING;
        track->intake.may_be_fenced = tenon_may_be_fenced(subject.contract, decoder->sent.mode);
    }
    return track;
}

/* False if it quotes a secret, so that the response will not be kept. */
static bool follow_arrival(struct tenon_live *live, const struct tenon_decoder *decoder, size_t index,
                           const struct tenon_arrival *arrival)
{
    struct tenon_track *track = track_for(live, decoder, index, arrival);

    if (!track || track->intake.taken == arrival->text.size)
        return true;
    tenon_take_in(&track->intake, arrival, decoder->secrets);
    if (track->intake.part == TENON_INTAKE_SPOILT)
        return false;
    tenon_extend_preview(&track->preview, tenon_cleared_payload(&track->intake));
    return true;
}

static bool follow_arrivals(struct tenon_live *live, const struct tenon_decoder *decoder,
                            const struct tenon_arrival *answer)
{
    struct tenon_arrival call;
    bool is_sound = follow_arrival(live, decoder, TENON_ANSWER_TRACK, answer);

    for (size_t cursor = 0, index = TENON_ANSWER_TRACK + 1;
         is_sound && tenon_has_viewer(&live->viewer) && tenon_next_arriving_call(decoder, &cursor, &call);
         index++)
        is_sound = follow_arrival(live, decoder, index, &call);
    return is_sound;
}

static void stop_at_violation(const struct tenon_track *track, struct tenon_decoder *decoder)
{
    size_t size;

    if (!track || track->preview.state != TENON_PREVIEW_AT_VIOLATION)
        return;
    tenon_stream_text(&track->preview.stream, &size);
    if (size > 0) /* else the stream never started, which says nothing about the answer */
        tenon_decoder_stop(decoder,
                           (struct tenon_string){track->intake.text.data, track->intake.start + size});
}

static void look(struct tenon_decoder *decoder, void *context)
{
    struct tenon_live *live = context;
    struct tenon_arrival answer = tenon_arriving_answer(decoder);

    if (tenon_decoder_has_failed(decoder) || !follow_arrivals(live, decoder, &answer)) {
        tenon_withdraw_tracks(live);
        decoder->onlooker.look = NULL;
    } else if (live->may_stop && tenon_decoder_may_stop(decoder)) {
        stop_at_violation(track_at(live, TENON_ANSWER_TRACK), decoder);
    }
}

void tenon_follow_decoder(struct tenon_live *live, struct tenon_decoder *decoder)
{
    if (tenon_has_viewer(&live->viewer) || live->may_stop)
        decoder->onlooker = (struct tenon_onlooker){look, live};
}

void tenon_confirm_track(struct tenon_live *live, size_t index, const char *name, struct tenon_string payload)
{
    struct tenon_track *track = track_at(live, index);
    struct tenon_subject subject;

    if (!tenon_has_viewer(&live->viewer) || !live->find_subject(live->context, index, name, &subject))
        return;
    if (!track || track->preview.partial.tool != subject.tool ||
        !tenon_preview_leads_to(&track->preview, payload))
        track = begin_track(live, index, &subject);
    if (!track)
        return;
    tenon_extend_preview(&track->preview, payload);
    tenon_flush_preview(&track->preview);
    free_track(live, index);
}

void tenon_live_free(struct tenon_live *live)
{
    for (size_t i = 0; i < live->track_count; i++)
        free_track(live, i);
    free(live->tracks);
    *live = (struct tenon_live){0};
}
