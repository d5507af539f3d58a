#include <string.h>

#include "support/test.h"
#include "view.h"

/* Each is spelt as the writer spells it, up to SHORTEST_COUNT. */
static const char *const pieces[][2] = {
    {"a", "a"},
    {"0123456789abcdefghijklmnopqrstuvw", "0123456789abcdefghijklmnopqrstuvw"},
    {"\"", "\\\""},
    {"\\", "\\\\"},
    {"\n", "\\n"},
    {"\x1f", "\\u001f"},
    {"\xC3\xA9", "\xC3\xA9"},
    {"\xF0\x9F\x94\xA5", "\xF0\x9F\x94\xA5"},
    {"/", "\\/"},
    {"\xE6\x95\xB0", "\\u6570"},
    {"\xF0\x9F\x94\xA5", "\\ud83d\\uDD25"},
};

enum {
    SHORTEST_COUNT = 8,
    PIECE_COUNT = sizeof pieces / sizeof pieces[0],
    ROUNDS = 2000
};

static void draw(uint64_t *seed, size_t kinds, struct tenon_bytes *plain, struct tenon_bytes *json)
{
    plain->size = json->size = 0;
    tenon_bytes_add(json, "\"");
    for (size_t left = random_below(seed, 250); left > 0; left--) {
        const char *const *piece = pieces[random_below(seed, kinds)];

        tenon_bytes_add(plain, piece[0]);
        tenon_bytes_add(json, piece[1]);
    }
    tenon_bytes_add(json, "\"");
}

static void escapes_are_decoded_wherever_they_fall(void **state)
{
    struct tenon_bytes plain = {0}, json = {0};
    struct tenon_view view = {0};
    uint64_t seed = 1;

    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        struct tenon_bytes decoded = {0};

        draw(&seed, PIECE_COUNT, &plain, &json);
        assert_null(tenon_view_read(&view, json.data, 1 + random_below(&seed, json.size - 1)));
        tenon_span_decode(tenon_view_read(&view, json.data, json.size), &decoded);
        assert_string_equal(tenon_bytes_text(&decoded), tenon_bytes_text(&plain));
        tenon_bytes_free(&decoded);
    }
    tenon_view_free(&view);
    tenon_bytes_free(&plain);
    tenon_bytes_free(&json);
}

static void escapes_are_written_wherever_they_fall(void **state)
{
    struct tenon_bytes plain = {0}, json = {0}, quoted = {0};
    uint64_t seed = 2;

    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        draw(&seed, SHORTEST_COUNT, &plain, &json);
        quoted.size = 0;
        assert_true(tenon_bytes_add_quoted(&quoted, tenon_bytes_text(&plain), plain.size));
        assert_string_equal(tenon_bytes_text(&quoted), tenon_bytes_text(&json));
        if (plain.size > 0) {
            plain.data[random_below(&seed, plain.size)] = round % 2 ? '\0' : '\xFF';
            assert_false(tenon_bytes_add_quoted(&quoted, plain.data, plain.size));
        }
    }
    tenon_bytes_free(&plain);
    tenon_bytes_free(&json);
    tenon_bytes_free(&quoted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(escapes_are_decoded_wherever_they_fall),
        cmocka_unit_test(escapes_are_written_wherever_they_fall),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
