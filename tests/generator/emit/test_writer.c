#include "support/test.h"

#include <string.h>

#include "emit/writer.h"

static void expect_comment(struct tenon_string text, const char *expected)
{
    struct arena arena = {0};
    struct writer w = writer_new(&arena);

    write_comment(&w, text);
    assert_string_equal(w.text.data, expected);
    arena_free(&arena);
}

static void comments_stay_comments(void **state)
{
    (void)state;
    expect_comment(string_of("a */ b /* c /*/"), "/* a * / b / * c / * / */\n");
    expect_comment(string_of("what?\?/ really?\? no"), "/* what?\? / really?\? no */\n");
    expect_comment(string_of("*\\\n/ x"), "/*\n * *\\\n * / x\n */\n");
    expect_comment((struct tenon_string){"a\0b\x1b[0m", 7}, "/* a\\u0000b\\u001b[0m */\n");
    expect_comment(string_of("gr\xc3\xb6\xc3\x9f\xff"), "/* gr\xc3\xb6\xc3\x9f\\xff */\n");
}

static void comments_keep_their_layout_and_lose_blank_edges(void **state)
{
    (void)state;
    expect_comment(string_of("\r\n one \r\n\r\n\r\n\ttwo\n\n"), "/*\n * one\n *\n *  two\n */\n");
    expect_comment(string_of(" \n "), "");
}

static void long_comments_wrap(void **state)
{
    struct arena arena = {0};
    struct writer w = writer_new(&arena);
    struct text text = text_new(&arena);

    (void)state;
    for (int i = 0; i < 100; i++)
        text_add(&text, "word ");
    write_comment(&w, text_string(&text));
    for (const char *line = w.text.data; *line; line += strcspn(line, "\n") + 1)
        assert_in_range(strcspn(line, "\n"), 2, 110);
    arena_free(&arena);
}

static void literals_hold_any_bytes(void **state)
{
    struct arena arena = {0};
    struct writer w = writer_new(&arena);

    (void)state;
    assert_string_equal(c_string(&w, (struct tenon_string){"\"\\\0001\xff?\?\?/", 9}),
                        "\"\\\"\\\\\\0001\\377?\\?\\?/\"");
    assert_string_equal(c_counted_string(&w, string_of("ab")), "{\"ab\", 2}");
    arena_free(&arena);
}

static void long_text_is_declared_before_its_user(void **state)
{
    struct arena arena = {0};
    struct writer w = writer_new(&arena);
    char *text = memset(NEW_ARRAY(&arena, char, 4097), 'x', 4096);

    (void)state;
    write_line(&w, "int first;");
    write_blank_line(&w);
    open_block(&w, "const char *user[] =");
    write_line(&w, "%s,", c_string(&w, string_of(text)));
    close_block(&w, ";");
    assert_ptr_equal(strstr(w.text.data, "int first;\n\n#ifdef __GNUC__\n__extension__\n"), w.text.data);
    assert_non_null(strstr(w.text.data, "x\";\n\nconst char *user[] = {\n    tenon_text_0,\n};\n"));
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_stay_comments),
        cmocka_unit_test(comments_keep_their_layout_and_lose_blank_edges),
        cmocka_unit_test(long_comments_wrap),
        cmocka_unit_test(literals_hold_any_bytes),
        cmocka_unit_test(long_text_is_declared_before_its_user),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
