/*
 * Amazon's event stream. A frame is its size, its headers' size, a CRC-32 of those, the headers, a JSON
 * payload and a CRC-32 of it all. Each is read as the event {"TYPE": payload}.
 */
#include "envelope/notes.h"

enum {
    PRELUDE_SIZE = 12,
    CRC_SIZE = 4,
    HEADER_BYTES = 6, /* the two types of header that state their size */
    HEADER_STRING = 7
};

struct frame_headers {
    struct tenon_string message_type, event_type, error_type, error_message;
};

static uint32_t big_endian(const char *bytes, size_t size)
{
    uint32_t value = 0;

    for (size_t i = 0; i < size; i++)
        value = value << 8 | (unsigned char)bytes[i];
    return value;
}

static void fill_crc_table(uint32_t table[256])
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xEDB88320 : 0);
    }
}

/* Whether the bytes are followed by their CRC. */
static bool is_intact(struct tenon_decoder *decoder, const char *bytes, size_t size)
{
    uint32_t crc = UINT32_MAX;

    if (decoder->crc_table[1] == 0)
        fill_crc_table(decoder->crc_table);
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ decoder->crc_table[(crc ^ (unsigned char)bytes[i]) & 0xFF];
    return ~crc == big_endian(bytes + size, CRC_SIZE);
}

/* Takes bytes from the front of the rest; false if there are too few. */
static bool take(struct tenon_string *rest, size_t size, struct tenon_string *taken)
{
    if (size > rest->size)
        return false;
    *taken = (struct tenon_string){rest->data, size};
    *rest = (struct tenon_string){rest->data + size, rest->size - size};
    return true;
}

static bool take_counted(struct tenon_string *rest, size_t count_size, struct tenon_string *taken)
{
    return take(rest, count_size, taken) && take(rest, big_endian(taken->data, count_size), taken);
}

static bool take_value(struct tenon_string *rest, struct tenon_string *value)
{
    static const unsigned char fixed_sizes[] = {0, 0, 1, 2, 4, 8, 0, 0, 8, 16};

    if (!take(rest, 1, value))
        return false;

    unsigned char type = (unsigned char)value->data[0];

    if (type == HEADER_BYTES || type == HEADER_STRING)
        return take_counted(rest, 2, value);
    return type < sizeof fixed_sizes && take(rest, fixed_sizes[type], value);
}

static bool is_word(struct tenon_string text, const char *word)
{
    return text.size == strlen(word) && memcmp(text.data, word, text.size) == 0;
}

static bool read_headers(struct tenon_string rest, struct frame_headers *headers)
{
    while (rest.size > 0) {
        struct tenon_string name, value, *known = NULL;

        if (!take_counted(&rest, 1, &name) || !take_value(&rest, &value))
            return false;
        if (is_word(name, ":message-type"))
            known = &headers->message_type;
        else if (is_word(name, ":event-type"))
            known = &headers->event_type;
        else if (is_word(name, ":exception-type") || is_word(name, ":error-code"))
            known = &headers->error_type;
        else if (is_word(name, ":error-message"))
            known = &headers->error_message;
        if (known && known->data)
            return false;
        if (known)
            *known = value;
    }
    return true;
}

static void read_frame(struct tenon_decoder *decoder, struct tenon_string header_bytes,
                       struct tenon_string payload)
{
    struct frame_headers headers = {0};
    struct tenon_bytes *event = &decoder->data;

    if (!read_headers(header_bytes, &headers)) {
        tenon_note_malformed(decoder, "a frame's headers are malformed");
    } else if (!headers.event_type.data || headers.error_type.data ||
               (headers.message_type.data && !is_word(headers.message_type, "event"))) {
        payload = payload.size > 0 ? payload : headers.error_message;
        tenon_note_error_text(decoder, payload.data, payload.size);
        if (decoder->reason.size == 0)
            tenon_bytes_append(&decoder->reason, headers.error_type.data, headers.error_type.size);
    } else {
        tenon_bytes_add(event, "{");
        tenon_bytes_add_quoted(event, headers.event_type.data, headers.event_type.size);
        tenon_bytes_add(event, ":");
        tenon_bytes_append(event, payload.data, payload.size);
        tenon_bytes_add(event, "}");
    }
}

size_t tenon_take_frame(struct tenon_decoder *decoder, const char *bytes, size_t size)
{
    if (size < PRELUDE_SIZE)
        return 0;

    const char *headers = bytes + PRELUDE_SIZE;
    uint32_t total = big_endian(bytes, 4), headers_size = big_endian(bytes + 4, 4);

    decoder->data.size = 0;
    if (!is_intact(decoder, bytes, PRELUDE_SIZE - CRC_SIZE) ||
        total < (uint64_t)headers_size + PRELUDE_SIZE + CRC_SIZE)
        tenon_note_malformed(decoder, "a frame's prelude is damaged");
    else if (total > size)
        return 0;
    else if (!is_intact(decoder, bytes, total - CRC_SIZE))
        tenon_note_malformed(decoder, "a frame does not match its checksum");
    else
        read_frame(
            decoder, (struct tenon_string){headers, headers_size},
            (struct tenon_string){headers + headers_size, total - headers_size - PRELUDE_SIZE - CRC_SIZE});
    return decoder->error ? 0 : total;
}
