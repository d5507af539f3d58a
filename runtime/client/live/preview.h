/* One answer, or one call's arguments, on its way through a stream to the caller's viewer. */
#ifndef TENON_CLIENT_PREVIEW_H
#define TENON_CLIENT_PREVIEW_H

#include "tenon/client.h"
#include "tenon/gen/descriptor.h"

/* What a preview is of, and how that will be judged. */
struct tenon_subject {
    const struct tenon_protocol *protocol;
    const struct tenon_contract *contract;
    enum tenon_route route;
    struct tenon_chat *chat;
    const char *tool;
    size_t call;
};

/* Only tenon_begin_preview makes one, and it must not move. */
struct tenon_preview {
    struct tenon_viewer viewer;
    struct tenon_partial partial;
    struct tenon_definition definition; /* as it is judged */
    struct tenon_parser parser;
    struct tenon_stream stream;
    void *memory; /* the peeked value, and then the parser's */
    size_t room;  /* the size of payload that the memory is enough for */
    size_t fed, peeked;
    enum {
        TENON_PREVIEW_FOLLOWING,
        TENON_PREVIEW_AT_VIOLATION, /* the stream's text ends with the byte that settled it */
        TENON_PREVIEW_LACKS_MEMORY
    } state;
    bool is_visible; /* the viewer has been given something that has not been withdrawn */
};

void tenon_begin_preview(struct tenon_preview *preview, const struct tenon_subject *subject,
                         const struct tenon_viewer *viewer);

/* The payload is all that has come, and starts with what it was before. A violation withdraws it. */
void tenon_extend_preview(struct tenon_preview *preview, struct tenon_string payload);

/* Whether the payload goes on from what the preview has followed. */
bool tenon_preview_leads_to(const struct tenon_preview *preview, struct tenon_string payload);

/* Shows what has been kept back to save time. */
void tenon_flush_preview(struct tenon_preview *preview);

void tenon_withdraw_preview(struct tenon_preview *preview);

/* Tells the viewer nothing. It leaves the preview zeroed, which these last two take. */
void tenon_end_preview(struct tenon_preview *preview);

#endif
