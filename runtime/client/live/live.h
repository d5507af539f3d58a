/*
 * Follows a response while it streams. All that the viewer is given is in the end either confirmed, as just
 * what was accepted, or withdrawn.
 */
#ifndef TENON_CLIENT_LIVE_H
#define TENON_CLIENT_LIVE_H

#include "envelope/decoder.h"
#include "live/preview.h"

#define TENON_ANSWER_TRACK 0 /* the calls' follow it, in their order */

struct tenon_track;

/* Zeroed, it follows nothing. */
struct tenon_live {
    struct tenon_viewer viewer;
    bool may_stop; /* at the answer's first violation */

    /* Fills in a track's subject. The name is the model's word for the tool. False if it is not to be shown.
     */
    bool (*find_subject)(void *context, size_t index, const char *name, struct tenon_subject *subject);
    void *context;

    struct tenon_track **tracks; /* each may be NULL */
    size_t track_count;
};

static inline bool tenon_has_viewer(const struct tenon_viewer *viewer)
{
    return viewer->show || viewer->hear;
}

/* Has the decoder report to it after each event. */
void tenon_follow_decoder(struct tenon_live *live, struct tenon_decoder *decoder);

/* That payload has been accepted. The viewer is given what it still lacks of it, and hears no more of it. */
void tenon_confirm_track(struct tenon_live *live, size_t index, const char *name,
                         struct tenon_string payload);

/* Of all that has not been confirmed. */
void tenon_withdraw_tracks(struct tenon_live *live);

/* Tells the viewer nothing. */
void tenon_live_free(struct tenon_live *live);

#endif
