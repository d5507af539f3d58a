/* Every link in the manual leads to a file and a heading, and the README lists every page. */
#include <ctype.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "support/sandbox.h"
#include "support/test.h"
#include "support/texts.h"

/* The page without its blocks of code, in which brackets and # mean something else. */
static const char *prose_of(struct arena *arena, const char *path)
{
    struct text prose = text_new(arena);
    bool in_block = false;

    for (const char *line = text_of_file(arena, path); *line; line += *line == '\n') {
        size_t size = strcspn(line, "\n");

        in_block ^= strncmp(line, "```", 3) == 0;
        if (!in_block)
            text_printf(&prose, "\n%.*s", (int)size, line);
        line += size;
    }
    return prose.data;
}

static bool has_heading(struct arena *arena, const char *prose, const char *anchor)
{
    for (const char *at = strstr(prose, "\n#"); at; at = strstr(at, "\n#")) {
        struct text slug = text_new(arena);

        for (at += strspn(at, "\n# "); *at && *at != '\n'; at++)
            if (isalnum((unsigned char)*at) || strchr(" -_", *at))
                text_add_char(&slug, (char)(*at == ' ' ? '-' : tolower((unsigned char)*at)));
        if (strcmp(slug.data, anchor) == 0)
            return true;
    }
    return false;
}

static bool leads_somewhere(struct arena *arena, const char *page, const char *link)
{
    const char *slash = strrchr(page, '/');
    int folder_size = slash ? (int)(slash - page) + 1 : 0, file_size = (int)strcspn(link, "#");
    const char *target =
        file_size ? arena_printf(arena, "%.*s%.*s", folder_size, page, file_size, link) : page;

    return access(target, F_OK) == 0 &&
           (!link[file_size] || has_heading(arena, prose_of(arena, target), link + file_size + 1));
}

static size_t count_broken_links(struct arena *arena, const char *page)
{
    size_t broken = 0;

    for (const char *at = strstr(prose_of(arena, page), "]("); at; at = strstr(at + 1, "](")) {
        const char *link = arena_copy(arena, at + 2, strcspn(at + 2, ")"));

        if (!strstr(link, "://") && !leads_somewhere(arena, page, link)) {
            print_error("%s: nothing is at %s\n", page, link);
            broken++;
        }
    }
    return broken;
}

static void every_link_leads_somewhere(void **state)
{
    struct sandbox *box = *state;
    size_t broken = 0;
    glob_t pages;

    assert_int_equal(glob("*.md", 0, NULL, &pages), 0);
    assert_int_equal(glob("*/*.md", GLOB_APPEND, NULL, &pages), 0);
    assert_int_equal(glob("docs/*/*.md", GLOB_APPEND, NULL, &pages), 0);
    for (size_t i = 0; i < pages.gl_pathc; i++)
        broken += count_broken_links(&box->arena, pages.gl_pathv[i]);
    globfree(&pages);
    assert_int_equal(broken, 0);
}

static void the_readme_lists_every_page(void **state)
{
    expect_exit(*state, 0,
                "cd \"$TOP\" && for page in docs/*.md docs/*/*.md; do "
                "grep -q \"^| .*($page)\" README.md || { echo \"not listed: $page\"; exit 1; }; done");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_link_leads_somewhere),
        SANDBOX_TEST(the_readme_lists_every_page),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
