#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

#include "support/arena.h"
#include "support/test.h"
#include "tenon/gen/format.h"
#include "tenon/gen/scan.h"

static const struct {
    const char *name, *valid[9], *invalid[17];
} cases[] = {
    {"date",
     {"2024-02-29", "2000-02-29", "0000-12-31"},
     {"1900-02-29", "2023-04-31", "2023-00-01", "2023-1-01", "2023-01-00"}},
    {"time",
     {"07:05:09.25z", "23:59:60Z", "00:59:60+01:00", "18:59:60-05:00"},
     {"07:05:09", "07:05:09.Z", "12:00:60Z", "24:00:00Z", "07:05:09+24:00", "07:05:09+0100"}},
    {"date-time",
     {"2027-03-04t05:06:07.891-08:30"},
     {"2027-03-04 05:06:07Z", "2027-03-04T", "2027-02-30T05:06:07Z"}},
    {"duration",
     {"P3Y4M5DT6H7M8S", "PT90M", "P6W", "P4MT8S"},
     {"P", "PT", "P3Y5D", "P6WT1H", "PT1.5S", "P5DT", "p5d", "PW"}},
    {"email",
     {"o'neil+x@mail.example", "\"a@ \\\"b\"@c", "a@[10.0.0.1]", "a@[IPv6:1::2]"},
     {"a..b@c", "a@", "a@b_c", "A <a@b>", "é@b", "a@[1.2.3]", "\"a@b", "a@["}},
    {"hostname",
     {"a-1.example", "4", "xn--mnchen-3ya.de", "xn--fiqs8s", "xn--80adxhks", "xn--xkc2dl3a5ee0h"},
     {"", "a.", "a..b", "-a", "a_b", "ab--c", "xn--a", "xn--99999999999", "xn--a-zhc", "1.xn--4dbrk0ce"}},
    {"idn-hostname",
     {"a-1.example", "münchen.de", "இந்தியா", "例え。テスト", "xn--fiqs8s.é", "col·la.cat", "ישראל.example",
      "𠮷.jp"},
     {"", "é.", "é-", "É.fr", "☃.net", "a·b", "e\xcc\x81", "\xe0\xa4\x83x", "אa", "1.ישראל", "aé--b", "é é",
      "a\xe2\x80\x8d"}},
    {"idn-email",
     {"ada@example.com", "josé@münchen.de", "\"é é\"@a", "é@[10.0.0.1]"},
     {"é", "é é@a", "é@☃", "é..a@b", "\"\\é\"@a"}},
    {"regex",
     {"", "^(a|b*?){2,3}$", "(?<n>.)\\k<n>\\1", "[]\\p{Script=Han}[^\\w-.\\b]", "(?<!a)(?i-s:b)+", "{a}\\_]",
      "[\\ud83d\\ude00-\\u{1f64f}]\\cA\\0"},
     {"(a", "a)", "[a", "*", "a**", "^+", "a{2,1}", "[z-a]", "\\", "\\a", "(?P<n>a)", "(?i)a", "\\k<n>",
      "(a)\\2", "(?<=a)*", "(?<n>a)(?<n>b)"}},
    {"ipv4", {"0.10.199.255"}, {"1.2.3", "1.2.3.04", "1.2.3.256", "1.2.3.4.", "1.2.3.99999999999"}},
    {"ipv6",
     {"::", "a::", "1:2:3:4:5:6:7::", "::F:1.2.3.4", "1:2:3:4:5:6:1.2.3.4"},
     {":", ":::", "1::2::3", "1:", "1:2:3:4::5:6:7:8", "::12345", "::1%eth0", "1:2:3:4:5:6::1.2.3.4"}},
    {"uri",
     {"https://u:p@[::1]:80/a%2F?b=c/?#d", "a:", "x://[v1.a:b]"},
     {"/a", "1a:b", "a:%4", "a:b c", "a:#b#", "a://h:p", "a:é", "a://[::1"}},
    {"uri-reference", {"", "../a:b?c", "//h"}, {"1a:b", ":", "a\\b"}},
    {"iri", {"https://例.jp/é?\xee\x80\x80"}, {"é", "a:\xee\x80\x80", "a:\xef\xbf\xbe"}},
    {"iri-reference", {"é#🐲"}, {"é é"}},
    {"uri-template", {"/a/{b}{?c.d,e*,f:30}#é"}, {"{a", "a}", "{}", "{a,}", "{a:0}", "{a..b}", "{a,", "{a*"}},
    {"uuid",
     {"01234567-89ab-CDEF-0123-456789abcdef"},
     {"01234567-89ab-cdef-0123-456789abcdeg", "0123456789ab-cdef-0123-4567-89abcdef"}},
    {"json-pointer", {"", "/a~0/~1/"}, {"a", "/~", "/~2"}},
    {"relative-json-pointer", {"0", "12/a", "3#"}, {"", "01", "/a", "1#/"}},
};

/* In memory of the exact size, so that a sanitizer sees any read past the end. */
static bool matches(const char *name, const char *text, size_t size)
{
    char *block = malloc(size + 1);

    memcpy(block + 1, text, size);

    bool matched = tenon_format_named(name)->matches(block + 1, size);

    free(block);
    return matched;
}

static void each_format_tells_valid_from_invalid(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (const char *const *text = cases[i].valid; *text; text++)
            if (!matches(cases[i].name, *text, strlen(*text)))
                fail_msg("%s rejects %s", cases[i].name, *text);
        for (const char *const *text = cases[i].invalid; *text; text++)
            if (matches(cases[i].name, *text, strlen(*text)))
                fail_msg("%s accepts %s", cases[i].name, *text);
    }
    assert_null(tenon_format_named("url"));
}

static void a_violation_shows_a_valid_example_in_full(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct tenon_format *format = tenon_format_named(cases[i].name);

        assert_true(matches(format->name, format->example, strlen(format->example)));
        assert_non_null(strstr(format->explanation, format->example));
        assert_in_range(strlen("expected the format ") + strlen(format->explanation), 0,
                        TENON_MAX_MESSAGE_BYTES);
    }
}

static void what_follows_the_text_is_never_read(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (const char *const *text = cases[i].valid; *text; text++)
            for (size_t cut = 0; cut < strlen(*text); cut++) {
                size_t size = tenon_utf8_valid_size(*text, cut);

                assert_int_equal(matches(cases[i].name, *text, size),
                                 tenon_format_named(cases[i].name)->matches(*text, size));
            }
}

static void names_have_their_limits(void **state)
{
    char text[254];

    (void)state;
    memset(text, 'a', sizeof text);
    assert_true(matches("hostname", text, 63));
    assert_false(matches("hostname", text, 64));
    text[65] = '@';
    assert_true(matches("email", text + 1, 70));
    assert_false(matches("email", text, 70));
    text[65] = 'a';
    text[60] = text[120] = text[180] = text[240] = '.';
    assert_true(matches("hostname", text, 253));
    assert_false(matches("hostname", text, 254));
    tenon_utf8_encode(0xe9, text); /* 56 characters that are 63 in Punycode */
    assert_true(matches("idn-hostname", text, 57));
    assert_false(matches("idn-hostname", text, 58));
}

static void expressions_have_their_limits(void **state)
{
    char text[1024];
    size_t size = 0;

    (void)state;
    memset(text, '(', 129);
    memset(text + 129, ')', 129);
    assert_true(matches("regex", text + 1, 256));
    assert_false(matches("regex", text, 258));
    for (int i = 0; i <= 64; i++) {
        size += (size_t)snprintf(text + size, sizeof text - size, "(?<n%d>)", i);
        assert_int_equal(matches("regex", text, size), i < 64);
    }
}

static void ipv4_is_read_as_libc_reads_it(void **state)
{
    static const char *const parts[] = {"0",   "9",   "00",   "10", "099", "100",
                                        "255", "256", "1000", "",   "1a",  "\xc3\xa9"};
    const size_t count = sizeof parts / sizeof *parts;

    (void)state;
    for (size_t i = 0; i < count * count * count * count; i++) {
        char text[32];
        struct in_addr address;
        int size = snprintf(text, sizeof text, "%s.%s.%s.%s", parts[i % count], parts[i / count % count],
                            parts[i / count / count % count], parts[i / count / count / count]);
        /* Some C libraries allow a leading zero. */
        bool is_valid = inet_pton(AF_INET, text, &address) == 1 && strcmp(inet_ntoa(address), text) == 0;

        assert_int_equal(tenon_format_ipv4.matches(text, (size_t)size), is_valid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ipv4_is_read_as_libc_reads_it),
        cmocka_unit_test(each_format_tells_valid_from_invalid),
        cmocka_unit_test(a_violation_shows_a_valid_example_in_full),
        cmocka_unit_test(what_follows_the_text_is_never_read),
        cmocka_unit_test(names_have_their_limits),
        cmocka_unit_test(expressions_have_their_limits),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
