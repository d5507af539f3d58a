/* Each command gives the same bytes for files as people save them as for clean ones. */
#include "support/test.h"

#include "support/sandbox.h"

#define FOLDER "'Résumés de José (2)'"

/* resave FROM TO adds a byte order mark, CRLF and blank lines. Of JSON, it also indents with tabs. */
#define RESAVE                                                                                             \
    "resave() { { printf '\\357\\273\\277\\r\\n'; case $1 in *.json) unexpand --first-only -t 2 \"$1\";; " \
    "*) "                                                                                                  \
    "cat \"$1\";; esac | awk '{ printf \"%s \\r\\n\\r\\n\", $0 }'; } > \"$2\"; }; "

static struct sandbox *save_both_ways(void **state)
{
    expect_exit(*state, 0,
                RESAVE "mkdir " FOLDER " && cp $TOP/examples/incident/*.json $TOP/examples/incident/*.yaml "
                       "$TOP/examples/invoice/invoice.json . && "
                       "tenon bind incident.yaml --evidence evidence.json > contract.json && "
                       "tenon corpus invoice.json > corpus.jsonl && resave incident.yaml " FOLDER
                       "/incident.YML && "
                       "for name in answer contract evidence invoice; do resave $name.json " FOLDER
                       "/$name.JSON; done && "
                       "resave corpus.jsonl " FOLDER "/corpus.JSONL");
    return *state;
}

static void expect_same(struct sandbox *box, const char *clean, const char *saved)
{
    expect_exit(box, 0, clean);

    const char *out = box->out;

    expect_exit(box, 0, arena_printf(&box->arena, "cd " FOLDER " && %s", saved));
    assert_true(out[0]);
    assert_string_equal(box->out, out);
}

static void definitions_give_the_same_files(void **state)
{
    struct sandbox *box = save_both_ways(state);

    expect_same(box, "tenon gen incident.yaml -o out && tenon gen invoice.json -o out && sha256sum out/*",
                "tenon gen \"$PWD/incident.YML\" -o \"$PWD/out\" && tenon gen invoice.JSON -o out && "
                "sha256sum out/*");
    expect_same(box, "tenon corpus incident.yaml", "tenon corpus incident.YML");
    expect_same(box, "tenon diff incident.yaml incident.yaml --json",
                "tenon diff ../incident.yaml incident.YML --json");
}

static void evidence_contracts_and_payloads_give_the_same_verdicts(void **state)
{
    struct sandbox *box = save_both_ways(state);

    expect_same(box, "cat contract.json", "tenon bind incident.YML --evidence evidence.JSON");
    expect_same(box, "tenon validate incident.yaml answer.json --contract contract.json --json --value",
                "tenon validate incident.YML answer.JSON --contract contract.JSON --json --value");
}

static void corpora_give_the_same_cases(void **state)
{
    struct sandbox *box = save_both_ways(state);

    expect_same(box, "tenon test invoice.json corpus.jsonl corpus.jsonl 2>&1",
                "cat corpus.JSONL corpus.JSONL > joined && tenon test invoice.JSON \"$PWD/joined\" 2>&1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(definitions_give_the_same_files),
        SANDBOX_TEST(evidence_contracts_and_payloads_give_the_same_verdicts),
        SANDBOX_TEST(corpora_give_the_same_cases),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
