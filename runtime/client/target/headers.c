#include "target/headers.h"

#include <strings.h>

#include <openssl/crypto.h>

#include "tenon/client.h"
#include "tenon/gen/read.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!#$%&'*+-.^_`|~"

static bool is_word(struct tenon_string text, const char *word)
{
    return text.size == strlen(word) && strncasecmp(text.data, word, text.size) == 0;
}

static bool is_one_of(struct tenon_string text, const char *const *words)
{
    while (*words && !is_word(text, *words))
        words++;
    return *words != NULL;
}

static struct tenon_string name_of(const char *header)
{
    return (struct tenon_string){header, strcspn(header, ":")};
}

/* A value from a file of settings often has a line end after it. */
static struct tenon_string trimmed(const char *value)
{
    size_t size = strlen(value += strspn(value, " \t"));

    while (size > 0 && tenon_is_space(value[size - 1]))
        size--;
    return (struct tenon_string){value, size};
}

static bool is_printable(struct tenon_string value)
{
    for (size_t i = 0; i < value.size; i++)
        if ((unsigned char)value.data[i] < ' ' || (unsigned char)value.data[i] > '~')
            return false;
    return true;
}

static bool names_credential(struct tenon_string name)
{
    static const char *const words[] = {"authorization", "authentication", "auth",      "key",
                                        "apikey",        "token",          "authtoken", "jwt",
                                        "secret",        "password",       "cookie",    "credential",
                                        "credentials",   "signature",      NULL};

    if (is_word(name, "idempotency-key") || is_word(name, "x-idempotency-key"))
        return false;
    for (size_t start = 0, end = 0; end <= name.size; end++) {
        if (end < name.size && name.data[end] != '-' && name.data[end] != '_')
            continue;
        if (is_one_of((struct tenon_string){name.data + start, end - start}, words))
            return true;
        start = end + 1;
    }
    return false;
}

bool tenon_header_is_credential(const char *header)
{
    struct tenon_string name = name_of(header);
    const char *value = header[name.size] ? trimmed(header + name.size + 1).data : "";

    return names_credential(name) || strncasecmp(value, "bearer ", strlen("bearer ")) == 0 ||
           tenon_has_prefix(value, strlen(value), "sk-");
}

static void add_string(struct tenon_bytes *list, const char *text, size_t size)
{
    if (size == 0)
        return;
    tenon_bytes_append(list, text, size);
    tenon_bytes_append(list, "", 1);
}

/* An error may quote the whole value, or just what follows a word such as Bearer. */
static void add_secret(struct tenon_headers *headers, struct tenon_string value)
{
    size_t last_word = value.size;

    while (last_word > 0 && value.data[last_word - 1] != ' ')
        last_word--;
    add_string(&headers->secrets, value.data, value.size);
    if (last_word > 0)
        add_string(&headers->secrets, value.data + last_word, value.size - last_word);
}

static void add_line(struct tenon_headers *headers, struct tenon_string name, const char *scheme,
                     struct tenon_string value)
{
    tenon_bytes_printf(&headers->lines, "%.*s: %s", (int)name.size, name.data, scheme);
    add_string(&headers->lines, value.data, value.size);
    headers->count++;
}

bool tenon_headers_add(struct tenon_headers *headers, const char *header, bool is_secret,
                       struct tenon_error *error)
{
    static const char *const framing[] = {"content-length", "transfer-encoding", "content-encoding",
                                          "accept-encoding", NULL};
    struct tenon_string name = {header, strspn(header, NAME_CHARACTERS)};

    if (name.size == 0 || header[name.size] != ':')
        return tenon_fail(error, "a header must look like 'Name: value', with no space in the name");

    struct tenon_string value = trimmed(header + name.size + 1);

    if (value.size == 0 || !is_printable(value))
        return tenon_fail(error, "the header %.*s must have a value of printable ASCII, on one line",
                          (int)name.size, header);
    if (is_one_of(name, framing))
        return tenon_fail(error, "the header %.*s is the transport's own: leave it out", (int)name.size,
                          header);
    add_line(headers, name, "", value);
    if (is_secret || tenon_header_is_credential(header))
        add_secret(headers, value);
    return true;
}

void tenon_headers_add_default(struct tenon_headers *headers, const char *header)
{
    if (tenon_headers_have(headers, header))
        return;
    add_string(&headers->lines, header, strlen(header));
    headers->count++;
}

bool tenon_headers_add_key(struct tenon_headers *headers, const char *name, const char *scheme,
                           const char *key, struct tenon_error *error)
{
    struct tenon_string value = trimmed(key);

    if (!is_printable(value))
        return tenon_fail(error, "the API key holds a control character or is not ASCII: copy it again");
    if (value.size > 0) {
        add_line(headers, name_of(name), scheme, value);
        add_secret(headers, value);
    }
    return true;
}

void tenon_headers_note_query(struct tenon_headers *headers, const char *url)
{
    for (const char *at = strchr(url, '?'); at; at = strchr(at + 1, '&')) {
        struct tenon_string name = {at + 1, strcspn(at + 1, "=&")};
        const char *equals = name.data + name.size;

        if (*equals == '=' && names_credential(name))
            add_string(&headers->secrets, equals + 1, strcspn(equals + 1, "&"));
    }
}

bool tenon_headers_have(const struct tenon_headers *headers, const char *name)
{
    size_t size = name_of(name).size;

    for (const char *line = tenon_bytes_text(&headers->lines); *line && !headers->lines.failed;
         line += strlen(line) + 1)
        if (strncasecmp(line, name, size) == 0 && line[size] == ':')
            return true;
    return false;
}

static void wipe(struct tenon_bytes *bytes)
{
    if (bytes->data)
        OPENSSL_cleanse(bytes->data, bytes->size);
    tenon_bytes_free(bytes);
}

void tenon_headers_free(struct tenon_headers *headers)
{
    wipe(&headers->lines);
    wipe(&headers->secrets);
}
