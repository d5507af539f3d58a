/* One payload, judged as it arrives. */
#include "support/file.h"
#include "tools/validate/checker.h"

/* What has been read is kept, so that a stream which runs out of memory can start again with more. */
static enum tenon_status stream_rest(struct checker *checker, struct line_reader *reader,
                                     struct text *received, size_t *taken)
{
    struct tenon_stream stream;
    struct tenon_string bytes = text_string(received);

    tenon_parser_reset(&checker->parser);
    tenon_stream_start(checker->validation->definition, &stream, &checker->parser);
    while (tenon_stream_feed(&stream, bytes.data, bytes.size) && read_arrival(reader, &bytes))
        text_append(received, bytes.data, bytes.size);
    tenon_stream_text(&stream, taken);
    return tenon_stream_finish(&stream, checker->value);
}

bool validate_arriving(struct diagnostics *diagnostics, struct validation *validation, const char *path)
{
    struct line_reader *reader = open_lines(diagnostics, path, payload_limit(validation));
    struct checker checker;
    enum tenon_status status;
    size_t taken;

    if (!reader)
        return false;
    open_checker(&checker, validation);

    struct text received = text_new(&checker.arena);

    do
        status = stream_rest(&checker, reader, &received, &taken);
    while (status == TENON_OUT_OF_MEMORY && give_more_memory(&checker, received.size));
    text_truncate(&received, taken);

    struct payload payload = {{.path = file_label(path), .text = text_string(&received)}, 1};
    bool has_verdict = close_lines(reader) && add_verdict(&checker, &payload, status);

    return finish_file(&checker, diagnostics, validation, has_verdict ? payload.source.path : NULL);
}
