#include "system/docs/page.h"

#include <ctype.h>
#include <string.h>

#include "support/test.h"
#include "support/texts.h"

#define GAP "/*...*/"

struct page {
    struct sandbox *box;
    const char *url;
};

struct block {
    const char *lead; /* the prose since the block before */
    const char *language, *text;
    const char *rest; /* of the page */
};

/* The libraries may be built with sanitizers, and then so must be what links them. */
static const char environment[] =
    "export PATH=\"$TENON_PREFIX/bin:$PATH\" PKG_CONFIG_PATH=\"$TENON_PREFIX/lib/pkgconfig\" COLUMNS=100 "
    "OPENAI_API_KEY=sk-manual no_proxy=127.0.0.1; unset MAKEFLAGS MAKELEVEL; "
    "flags=\"$LIBRARY_FLAGS -O0 -Wall -Wextra -pedantic -Werror\"; export CFLAGS=\"$flags -std=c99\"; "
    "cc() { command $CC $CFLAGS \"$@\"; }; python3() { command \"$PYTHON\" \"$@\"; }; "
    "cxx() { case $CC in *clang*) clang++ $flags \"$@\" ;; *) c++ $flags \"$@\" ;; esac; }";

/* tenon is built without these, so they may be missing. CI has them all. */
static const struct {
    const char *word, *probe;
} optional_tools[] = {
    {"$ arm-none-eabi-gcc ", "command -v arm-none-eabi-gcc"},
    {"$ cmake ", "command -v cmake"},
    {"$ git ", "command -v git"},
    {"$ openssl ", "command -v openssl"},
    {"$ python3 ", "\"$PYTHON\" -c 'import pydantic'"},
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static char *text_between(struct sandbox *box, const char *start, const char *end)
{
    return arena_copy(&box->arena, start, (size_t)(end - start));
}

static bool succeeds(struct sandbox *box, const char *command)
{
    expect_exit(box, 0, arena_printf(&box->arena, "if (%s) > /dev/null; then echo yes; fi", command));
    return box->out[0] != '\0';
}

static bool has_tools_for(struct sandbox *box, const char *session)
{
    for (size_t i = 0; i < COUNT_OF(optional_tools); i++)
        if (strstr(session, optional_tools[i].word) && !succeeds(box, optional_tools[i].probe)) {
            print_message("an example is left out, since this fails: %s\n", optional_tools[i].probe);
            return false;
        }
    return true;
}

/* Like the other checks of a block, it returns what is wrong, or NULL. */
static const char *run_session(const struct page *page, const char *session)
{
    struct sandbox *box = page->box;

    for (const char *at = has_tools_for(box, session) ? session : ""; *at;) {
        const char *end = strchr(at, '\n');

        if (!starts_with(at, "$ "))
            return "a session starts with a command";
        while (end[-1] == '\\')
            end = strchr(end + 1, '\n');

        const char *command = text_between(box, at + 2, end), *next = strstr(end, "\n$ ");

        if (starts_with(command, "c++ ")) /* no function of the shell can have that name */
            command = arena_printf(&box->arena, "cxx%s", strchr(command, ' '));
        at = next ? next + 1 : end + strlen(end);
        expect_exit(box, 0,
                    arena_printf(&box->arena,
                                 "%s; export OPENAI_BASE_URL=%s; { %s\n} 2>&1 || echo \"(status $?)\"",
                                 environment, page->url, command));
        if (strcmp(box->out, text_between(box, end + 1, at)) != 0)
            return arena_printf(&box->arena, "it prints something else:\n$ %s\n%s", command, box->out);
    }
    return NULL;
}

/* What a lead-in ends in, between that mark and the last two characters before its line end. */
static const char *last_name_in(struct sandbox *box, const char *lead, char mark)
{
    return strrchr(text_between(box, lead, lead + strlen(lead) - strlen("):\n")), mark) + 1;
}

static bool is_used(struct sandbox *box, const char *name, const char *rest)
{
    const char *word = strcmp(name, "CMakeLists.txt") == 0 ? "$ cmake " : name;
    bool in_block = false;

    for (const char *line = rest; *line; line += strcspn(line, "\n") + 1) {
        in_block ^= starts_with(line, "```");
        if (in_block && strstr(text_between(box, line, line + strcspn(line, "\n")), word))
            return true;
    }
    return false;
}

static const char *save_file(const struct page *page, const struct block *block)
{
    const char *name = last_name_in(page->box, block->lead, '`');

    put_file(page->box, name, block->text);
    return is_used(page->box, name, block->rest) ? NULL : "no later block uses this file";
}

static char *without_space(struct arena *arena, const char *text)
{
    struct text kept = text_new(arena);

    for (; *text; text++)
        if (!isspace((unsigned char)*text))
            text_add_char(&kept, *text);
    return kept.data;
}

/* A comment of three dots stands for what is left out. */
static const char *find_excerpt(const struct page *page, const struct block *block)
{
    struct arena *arena = &page->box->arena;
    const char *link = last_name_in(page->box, block->lead, '('), *path = link + strspn(link, "./");

    if (!starts_with(path, "examples/") && !starts_with(path, "tests/"))
        return "an excerpt comes from an example or a test";

    const char *source = without_space(arena, text_of_file(arena, path));

    for (char *piece = without_space(arena, block->text), *gap; piece;
         piece = gap ? gap + strlen(GAP) : NULL) {
        if ((gap = strstr(piece, GAP)) != NULL)
            *gap = '\0';
        if ((source = strstr(source, piece)) == NULL)
            return arena_printf(arena, "%s does not hold this", path);
    }
    return NULL;
}

static const char *find_targets(const struct page *page, const struct block *block)
{
    put_file(page->box, "steps", block->text);
    return succeeds(page->box,
                    "! grep -vE '^(make |export |$)' steps && "
                    "for word in $(sed -n 's/#.*//; s/^make //p' steps); do case $word in -*|*=*) ;; "
                    "*) grep -q \"^$word:\" \"$TOP/Makefile\" \"$TOP\"/mk/*.mk || exit 1; esac; done")
               ? NULL
               : "an sh block only makes tenon's own targets";
}

static const char *check_block(const struct page *page, const struct block *block)
{
    if (strcmp(block->language, "console") == 0)
        return run_session(page, block->text);
    if (strcmp(block->language, "sh") == 0 && !starts_with(block->text, "#!"))
        return find_targets(page, block);
    if (ends_with(block->lead, "`:\n"))
        return save_file(page, block);
    if (ends_with(block->lead, "):\n"))
        return find_excerpt(page, block);
    if (strcmp(block->language, "text") == 0 && strstr(block->lead, "diagram"))
        return NULL;
    return "nothing tests this block";
}

size_t follow_page(struct sandbox *box, const char *path, const char *text, const char *url)
{
    const struct page page = {box, url};
    size_t failures = 0;

    for (const char *fence; (fence = strstr(text, "```")) != NULL;) {
        const char *start = strchr(fence, '\n'), *end = strstr(start, "\n```\n");

        assert_non_null(end);

        const struct block block = {.lead = text_between(box, text, fence - (fence > text)),
                                    .language = text_between(box, fence + strlen("```"), start),
                                    .text = text_between(box, start + 1, end + 1),
                                    .rest = end + strlen("\n```\n")};
        const char *fault = check_block(&page, &block);

        if (fault)
            fprintf(stderr, "%s: in the block that starts '%.*s': %s\n", path, (int)strcspn(block.text, "\n"),
                    block.text, fault);
        failures += fault != NULL;
        text = block.rest;
    }
    return failures;
}
