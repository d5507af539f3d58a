#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "support/test.h"
#include "support/text.h"

#define RECORDS " --contract contract.json --generation accepted.generation.json"
#define VERIFY "tenon verify note.yaml" RECORDS " --receipt accepted.receipt.json"
#define EDIT(file, script) "sed '" script "' " file " > edited && mv edited " file " && "

/* Runs a script in a scratch copy of the stored records. Its output and errors must hold that part. */
static void expect(const char *script, int status, const char *part)
{
    struct arena arena = {0};
    char output[8192] = "";
    FILE *pipe =
        popen(arena_printf(&arena,
                           "exec 2>&1; tenon() { \"$TENON\" \"$@\"; }; scratch=$(mktemp -d) && "
                           "trap 'rm -r \"$scratch\"' EXIT && cp tests/contract/format1/* \"$scratch\" && "
                           "cd \"$scratch\" && %s",
                           script),
              "r");
    int result;

    assert_non_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    result = pclose(pipe);
    arena_free(&arena);
    if (!WIFEXITED(result) || WEXITSTATUS(result) != status || !strstr(output, part))
        fail_msg("%s\nexited %d, and printed: %s", script, WEXITSTATUS(result), output);
}

static void records_of_format_1_still_verify(void **state)
{
    static const char *const cases[][2] = {{"accepted", "verified: accepted"},
                                           {"rejected", "verified: rejected"},
                                           {"refused", "verified: refused"},
                                           {"fenced", "verified: accepted"},
                                           {"cut_off", "verified: rejected"}};
    struct arena arena = {0};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect(arena_printf(&arena,
                            "tenon verify note.yaml --contract contract.json --generation %s.generation.json "
                            "--receipt %s.receipt.json --key public.pem",
                            cases[i][0], cases[i][0]),
               0, cases[i][1]);
    arena_free(&arena);
}

static void verify_names_what_drifted(void **state)
{
    (void)state;
    expect(VERIFY, 0, "who signed it was not checked");
    expect(EDIT("note.yaml", "s/maximum: 10/maximum: 11/") VERIFY, 1, "schema drifted");
    expect(EDIT("note.yaml", "s/repeated_source/twice/") VERIFY, 1, "rules drifted");
    expect(EDIT("note.yaml", "s/version: 3/version: 4/") VERIFY, 1, "contract drifted");
    expect(EDIT("contract.json", "s/lines:10/lines:11/") VERIFY, 1, "evidence drifted");
    expect(EDIT("accepted.generation.json", "s/model-1/model-2/") VERIFY, 1, "generation drifted");
    expect(EDIT("accepted.receipt.json", "s/accepted/refused/") VERIFY, 1, "receipt drifted");
    expect(EDIT("accepted.receipt.json", "s/{/{\"x\":1,/") VERIFY, 2, "not a receipt: /x");
    expect(VERIFY " --schema-only", 1, "hooks drifted");
    expect(VERIFY " --open", 1, "schema drifted");
    expect(VERIFY " --key note.yaml", 2, "note.yaml: not an unencrypted Ed25519 key");
}

static void receipt_exits_by_the_outcome(void **state)
{
    (void)state;
    expect("tenon receipt note.yaml" RECORDS " > accepted.receipt.json && " VERIFY, 0, "verified: accepted");
    expect("tenon receipt note.yaml" RECORDS " > accepted.receipt.json && " VERIFY " --key public.pem", 1,
           "signature drifted");
    expect("tenon receipt note.yaml --contract contract.json --generation - < refused.generation.json", 1,
           "\"refusal\":\"I cannot help with that.\"");
    expect("tenon receipt note.yaml" RECORDS " --key public.pem", 2, "needs the private one");
    expect("tenon receipt note.yaml --contract accepted.receipt.json --generation contract.json", 2,
           "not a generation");
}

static void a_declared_hook_rejects_until_it_is_written(void **state)
{
    (void)state;
    expect("echo '  - {hook: is_fair, at: /level}' >> note.yaml && tenon gen note.yaml -o . && "
           "tenon bind note.yaml --set require_strict_decoding=false > contract.json && "
           "printf "
           "'{\"schema_version\":1,\"contract_sha256\":\"%s\",\"decoding_mode\":\"json_mode\",\"finish_"
           "reason\":\"stop\","
           "\"payload\":\"{\\\\\"level\\\\\":\\\\\"low\\\\\",\\\\\"sources\\\\\":[]}\"}' "
           "$(tr -d '\\n' < contract.json | sha256sum | cut -c-64) > accepted.generation.json && "
           "{ tenon receipt note.yaml" RECORDS "; test $? = 2; } && "
           "tenon receipt note.yaml" RECORDS " --schema-only > accepted.receipt.json && " VERIFY
           " --schema-only && "
           "tenon receipt note.yaml" RECORDS " --hooks note_hooks.c",
           1, "\"code\":\"hook_not_written\"");
}

static void bind_sets_terms_and_refuses_to_widen(void **state)
{
    (void)state;
    expect("tenon bind note.yaml", 0, "every citation will be rejected");
    expect("tenon bind note.yaml", 0, "\"require_strict_decoding\":true");
    expect("tenon bind note.yaml --route vllm", 0, "\"vllm\":");
    expect("tenon bind note.yaml --set most_sources=4 --set levels=[]", 0,
           "\"settings\":{\"levels\":[],\"most_sources\":4}");
    expect("printf '\\357\\273\\277[\\r\\n]\\r\\n' | tenon bind note.yaml --evidence -", 0,
           "\"evidence\":[]");
    expect("tenon bind note.yaml --set most_sources=5", 2, "can only narrow");
    expect("tenon bind note.yaml --set 'levels=[\"extreme\"]'", 2, "can only narrow");
    expect("tenon bind note.yaml --set max_output_bytes=2000000", 2, "can only narrow");
    expect("tenon bind note.yaml --set max_output_bytes=0", 2, "an integer from 1");
    expect("tenon bind note.yaml --set most_sources=-1", 2, "an integer from 0");
    expect("tenon bind note.yaml --set levels=0", 2, "array of strings");
    expect("tenon bind note.yaml --set require_strict_decoding=0", 2, "true or false");
    expect("tenon bind note.yaml --set level=[]", 2, "this definition has levels, most_sources");
    expect("tenon bind note.yaml --set levels", 2, "NAME=JSON");
    expect("tenon bind note.yaml --set levels=[] --set levels=[]", 2, "given twice");
    expect("tenon bind note.yaml --evidence contract.json", 2, "not a list of evidence");
}

static void bind_keeps_the_type_of_allowed_values(void **state)
{
    (void)state;
    expect("echo '  - {allowed: /score, setting: scores}' >> note.yaml && tenon bind note.yaml --set "
           "scores=[0,10]",
           0, "\"scores\":[0,10]");
    expect("echo '  - {allowed: /score, setting: scores}' >> note.yaml && tenon bind note.yaml --set "
           "scores=[11]",
           2, "can only narrow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_of_format_1_still_verify),
        cmocka_unit_test(verify_names_what_drifted),
        cmocka_unit_test(receipt_exits_by_the_outcome),
        cmocka_unit_test(a_declared_hook_rejects_until_it_is_written),
        cmocka_unit_test(bind_sets_terms_and_refuses_to_widen),
        cmocka_unit_test(bind_keeps_the_type_of_allowed_values),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
