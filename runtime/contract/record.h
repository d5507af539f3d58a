/*
 * Reading and writing records. Their schemas list members in RFC 8785's order, and the core writes strings
 * and numbers as it asks, so a record whose maps are sorted is canonical as written. The generated structs
 * keep null apart from absent, so the canonical form of a record that was read is also just what is written
 * back.
 */
#ifndef TENON_RECORD_H
#define TENON_RECORD_H

#include "tenon/contract.h"
#include "tenon/gen/descriptor.h"

#define TENON_RECORD_VERSION 1
#define TENON_SIGNATURE_ALGORITHM "ed25519"
#define TENON_PUBLIC_KEY_BYTES 32
#define TENON_SIGNATURE_BYTES 64

/* Of a member that is both optional and nullable. */
#define TENON_HOLDS(record, member) ((record).has_##member && !(record).member##_is_null)
#define TENON_TEXT_OF(record, member) (TENON_HOLDS(record, member) ? (record).member.data : NULL)
#define TENON_SET_TEXT(record, member, text)                                 \
    ((record).member = tenon_valid_text(text), (record).has_##member = true, \
     (record).member##_is_null = !(record).member.data)

/* Heap blocks that are freed together. Start with NULL. */
struct tenon_block;

/* These are always false. The error may be NULL. */
bool tenon_fail_with(struct tenon_error *error, enum tenon_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define tenon_fail(error, ...) tenon_fail_with(error, TENON_ERROR_INPUT, __VA_ARGS__)
bool tenon_fail_for_memory(struct tenon_error *error);
bool tenon_fail_to_digest(struct tenon_error *error);

/* Never NULL for a count of 0. */
void *tenon_allocate(struct tenon_block **blocks, size_t count, size_t size, struct tenon_error *error);
void tenon_free_blocks(struct tenon_block *blocks);

/* All of the text, and as much of it as is UTF-8. Their data is NULL for NULL. */
struct tenon_string tenon_whole_text(const char *text);
struct tenon_string tenon_valid_text(const char *text);

/* A definition that judges one of its types alone, by the schema. */
struct tenon_definition tenon_part_of(const struct tenon_definition *definition,
                                      const struct tenon_type *type);

/*
 * Starts a zeroed parser with what a text of that size mostly needs. After that, while its memory is the last
 * block, starts it again with twice as much. tenon_memory_bound is for the densest text, and far above this.
 */
bool tenon_grow_parser(struct tenon_block **blocks, struct tenon_parser *parser, size_t text_size,
                       struct tenon_error *error);

/* The error starts with the lead, such as "not a contract". */
bool tenon_record_parse(struct tenon_block **blocks, const struct tenon_definition *definition,
                        const char *lead, struct tenon_string json, void *out, struct tenon_error *error);

/* With room for the expected size it takes one pass. */
bool tenon_record_write(struct tenon_block **blocks, const struct tenon_type *type, const void *value,
                        size_t expected_size, struct tenon_string *json, struct tenon_error *error);

/* Gives the parser all that a payload is judged under, and returns the definition to judge it by. */
struct tenon_definition tenon_prepare_to_judge(struct tenon_parser *parser,
                                               const struct tenon_protocol *protocol,
                                               const struct tenon_contract *contract, enum tenon_route route);

#define TENON_FENCE "```"

static inline bool tenon_may_be_fenced(const struct tenon_contract *contract, enum tenon_decoding_mode mode)
{
    return contract->terms.strip_markdown_fence && !tenon_decoding_is_strict(mode);
}

/* What follows white space and the opening of a fence; else all. A NUL must follow the payload. */
struct tenon_string tenon_after_fence_opening(struct tenon_string payload);

/* What one Markdown fence holds, if only white space surrounds it; else all. A NUL must follow the payload.
 */
struct tenon_string tenon_inside_fence(struct tenon_string payload);

/* Sorts the entries of a map by the UTF-16 code units of their keys. */
void tenon_sort_entries(const void *entries, size_t count, size_t entry_size);

/* envelope.c: the first violation of the envelope stage, which is a constant; NULL if there is none. */
const struct tenon_violation *tenon_envelope_violation(const struct tenon_definition *definition,
                                                       const struct tenon_contract *contract,
                                                       const struct tenon_envelope *envelope);

/* digest.c: lower case, and a NUL. */
void tenon_hex(const unsigned char *bytes, size_t size, char *text);

/* signature.c: keys and signatures are in hex. */
const char *tenon_public_key(const struct tenon_key *key);
bool tenon_sign(const struct tenon_key *key, struct tenon_string text,
                char signature[2 * TENON_SIGNATURE_BYTES + 1], struct tenon_error *error);
bool tenon_signature_holds(const char *public_key, const char *signature, struct tenon_string text);

#endif
