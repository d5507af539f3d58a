#include <string.h>

#include "support/digest.h"
#include "support/sandbox.h"
#include "support/test.h"

#define RECORDS " --contract contract.json --generation accepted.generation.json"
#define VERIFY "tenon verify note.yaml" RECORDS " --receipt accepted.receipt.json"
#define EDIT(file, script) "sed '" script "' " file " > edited && mv edited " file " && "

/* Runs a script on a fresh copy of the stored records. Its output or errors must hold that part. */
static void expect(struct sandbox *box, const char *script, int status, const char *part)
{
    expect_exit(box, status,
                arena_printf(&box->arena, "cp \"$TOP\"/tests/runtime/contract/format1/* . && %s", script));
    expect_mention(arena_printf(&box->arena, "%s%s", box->out, box->err), part);
}

static void records_of_format_1_still_verify(void **state)
{
    static const char *const cases[][2] = {{"accepted", "verified: accepted"},
                                           {"rejected", "verified: rejected"},
                                           {"refused", "verified: refused"},
                                           {"fenced", "verified: accepted"},
                                           {"cut_off", "verified: rejected"}};
    struct sandbox *box = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect(box,
               arena_printf(&box->arena,
                            "tenon verify note.yaml --contract contract.json --generation %s.generation.json "
                            "--receipt %s.receipt.json --key public.pem",
                            cases[i][0], cases[i][0]),
               0, cases[i][1]);
}

static void receipts_of_edition_1_still_verify(void **state)
{
    struct sandbox *box = *state;

    expect_exit(
        box, 0,
        "verdict=$PWD/verdict; for folder in \"$TOP\"/tests/runtime/contract/edition1/*/; do cd \"$folder\" "
        "&& "
        "tenon verify definition.yaml --contract contract.json --generation generation.json "
        "--receipt receipt.json $(test ! -f options || cat options) > \"$verdict\" && "
        "grep -q '^verified: .* edition 1$' \"$verdict\" || { pwd; cat \"$verdict\"; exit 1; }; done");
}

static void verify_names_what_drifted(void **state)
{
    struct sandbox *box = *state;

    expect(box, VERIFY, 1, "signer unknown");
    assert_null(strstr(box->out, "verified"));
    expect(box, EDIT("accepted.receipt.json", "s/{/{\"edition\":3,/") VERIFY, 2, "needs a later release");
    expect(box, EDIT("note.yaml", "s/maximum: 10/maximum: 11/") VERIFY, 1, "schema drifted");
    expect(box, EDIT("note.yaml", "s/repeated_source/twice/") VERIFY, 1, "rules drifted");
    expect(box, EDIT("note.yaml", "s/version: 3/version: 4/") VERIFY, 1, "contract drifted");
    expect(box, EDIT("contract.json", "s/lines:10/lines:11/") VERIFY, 1, "evidence drifted");
    expect(box, EDIT("accepted.generation.json", "s/model-1/model-2/") VERIFY, 1, "generation drifted");
    expect(box, EDIT("accepted.receipt.json", "s/accepted/refused/") VERIFY, 1, "receipt drifted");
    expect(box, EDIT("accepted.receipt.json", "s/{/{\"x\":1,/") VERIFY, 2, "not a receipt: /x");
    expect(box, VERIFY " --schema-only", 1, "hooks drifted");
    expect(box, VERIFY " --open", 1, "schema drifted");
    expect(box, VERIFY " --key note.yaml", 2, "note.yaml: not an unencrypted Ed25519 key");
}

static void receipt_exits_by_the_outcome(void **state)
{
    struct sandbox *box = *state;

    expect(box, "tenon receipt note.yaml" RECORDS " > accepted.receipt.json && " VERIFY, 0,
           "verified: accepted");
    expect(box, "tenon receipt note.yaml" RECORDS " > accepted.receipt.json && " VERIFY " --key public.pem",
           1, "signature drifted");
    expect(box, "tenon receipt note.yaml --contract contract.json --generation - < refused.generation.json",
           1, "\"refusal\":\"I cannot help with that.\"");
    expect(box, "tenon receipt note.yaml" RECORDS " --key public.pem", 2, "needs the private one");
    expect(box, "tenon receipt note.yaml --contract accepted.receipt.json --generation contract.json", 2,
           "not a generation");
}

static const char *digest_of_line(struct sandbox *box, const char *name)
{
    struct tenon_string line = string_of(file_text(box, name));

    line.size--;
    return sha256_of(&box->arena, line);
}

static void a_declared_hook_rejects_until_it_is_written(void **state)
{
    struct sandbox *box = *state;

    expect(box, "echo '  - {hook: is_fair, at: /level}' >> note.yaml && tenon gen note.yaml -o .", 0, "");
    expect_exit(box, 0, "tenon bind note.yaml --set require_strict_decoding=false > contract.json");
    put_file(box, "accepted.generation.json",
             arena_printf(
                 &box->arena,
                 "{\"schema_version\":1,\"contract_sha256\":\"%s\",\"decoding_mode\":\"json_mode\","
                 "\"finish_reason\":\"stop\",\"payload\":\"{\\\"level\\\":\\\"low\\\",\\\"sources\\\":[]}\"}",
                 digest_of_line(box, "contract.json")));
    expect_exit(box, 2, "tenon receipt note.yaml" RECORDS);
    expect_exit(box, 0, "tenon receipt note.yaml" RECORDS " --schema-only > accepted.receipt.json");
    expect_mention(file_text(box, "accepted.receipt.json"), "\"outcome\":\"well_formed\"");
    expect_exit(box, 0, VERIFY " --schema-only");
    expect_exit(box, 1, "tenon receipt note.yaml" RECORDS " --hooks note_hooks.c > accepted.receipt.json");
    expect_mention(file_text(box, "accepted.receipt.json"), "\"code\":\"hook_not_written\"");
    expect_exit(box, 0, VERIFY " --hooks note_hooks.c");
}

static void bind_sets_terms_and_refuses_to_widen(void **state)
{
    struct sandbox *box = *state;

    expect(box, "tenon bind note.yaml", 0, "every citation will be rejected");
    expect(box, "tenon bind note.yaml", 0, "\"require_strict_decoding\":true");
    expect(box, "tenon bind note.yaml --route vllm", 0, "\"vllm\":");
    expect(box, "tenon bind note.yaml --set most_sources=4 --set levels=[]", 0,
           "\"settings\":{\"levels\":[],\"most_sources\":4}");
    expect(box, "printf '\\357\\273\\277[\\r\\n]\\r\\n' | tenon bind note.yaml --evidence -", 0,
           "\"evidence\":[]");
    expect(box, "tenon bind note.yaml --set most_sources=5", 2, "can only narrow");
    expect(box, "tenon bind note.yaml --set 'levels=[\"extreme\"]'", 2, "can only narrow");
    expect(box, "tenon bind note.yaml --set max_output_bytes=2000000", 2, "can only narrow");
    expect(box, "tenon bind note.yaml --set max_output_bytes=0", 2, "an integer from 1");
    expect(box, "tenon bind note.yaml --set most_sources=-1", 2, "an integer from 0");
    expect(box, "tenon bind note.yaml --set levels=0", 2, "array of strings");
    expect(box, "tenon bind note.yaml --set require_strict_decoding=0", 2, "true or false");
    expect(box, "tenon bind note.yaml --set level=[]", 2, "this definition has levels, most_sources");
    expect(box, "tenon bind note.yaml --set levels", 2, "NAME=JSON");
    expect(box, "tenon bind note.yaml --set levels=[] --set levels=[]", 2, "given twice");
    expect(box, "tenon bind note.yaml --evidence contract.json", 2, "not a list of evidence");
}

static void an_outdated_contract_is_refused_with_its_remedy(void **state)
{
    static const char *const calls[] = {
        ("receipt note.yaml" RECORDS), "validate note.yaml contract.json --contract contract.json",
        "ask note.yaml Hi --route vllm --model m --url http://127.0.0.1:1 --contract contract.json"};
    struct sandbox *box = *state;

    for (size_t i = 0; i < COUNT_OF(calls); i++)
        expect(
            box,
            arena_printf(&box->arena, EDIT("note.yaml", "s/maximum: 10/maximum: 11/") "tenon %s", calls[i]),
            i == 0 ? 1 : 2, "tenon bind note.yaml --from contract.json");
    expect_exit(box, 2,
                "tenon request note.yaml --route vllm --model m --prompt Hi --contract contract.json");
    expect_mention(box->err, "tenon bind");
    expect_exit(box, 0, "tenon bind note.yaml --from contract.json --route vllm > new.json");
    expect_mention(file_text(box, "new.json"), "lines:10");
    expect_mention(file_text(box, "new.json"), "\"most_sources\":");
    expect_exit(box, 0, "tenon request note.yaml --route vllm --model m --prompt Hi --contract new.json");
    expect_exit(box, 2, "tenon bind note.yaml --from contract.json --set most_sources=1");
}

/* The worst payload of this size would need gigabytes: a wide struct for each "{},". */
static void a_receipt_takes_the_memory_that_its_payload_needs(void **state)
{
    struct sandbox *box = *state;
    struct text schema = text_new(&box->arena);

    text_printf(&schema, "type: array\nitems:\n  type: object\n  properties:\n");
    for (int i = 0; i < 400; i++)
        text_printf(&schema, "    f%d: {type: string}\n", i);
    put_file(box, "wide.yaml", schema.data);
    expect_exit(box, 0, "tenon bind wide.yaml --set require_strict_decoding=false > contract.json");
    put_file(box, "accepted.generation.json",
             arena_printf(&box->arena,
                          "{\"schema_version\":1,\"contract_sha256\":\"%s\",\"decoding_mode\":\"json_mode\","
                          "\"finish_reason\":\"stop\",\"payload\":\"[{\\\"f0\\\":\\\"%0800000d\\\"}]\"}",
                          digest_of_line(box, "contract.json"), 0));
    /* A sanitizer cannot start under a limit on address space. */
    expect_exit(box, 0,
                "if (ulimit -v 524288 && tenon --version); then ulimit -v 524288; fi; tenon receipt "
                "wide.yaml" RECORDS);
}

static void bind_keeps_the_type_of_allowed_values(void **state)
{
    struct sandbox *box = *state;

    expect(box,
           "echo '  - {allowed: /score, setting: scores}' >> note.yaml && tenon bind note.yaml --set "
           "scores=[0,10]",
           0, "\"scores\":[0,10]");
    expect(box,
           "echo '  - {allowed: /score, setting: scores}' >> note.yaml && tenon bind note.yaml --set "
           "scores=[11]",
           2, "can only narrow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(records_of_format_1_still_verify),
        SANDBOX_TEST(receipts_of_edition_1_still_verify),
        SANDBOX_TEST(verify_names_what_drifted),
        SANDBOX_TEST(receipt_exits_by_the_outcome),
        SANDBOX_TEST(a_declared_hook_rejects_until_it_is_written),
        SANDBOX_TEST(bind_sets_terms_and_refuses_to_widen),
        SANDBOX_TEST(an_outdated_contract_is_refused_with_its_remedy),
        SANDBOX_TEST(a_receipt_takes_the_memory_that_its_payload_needs),
        SANDBOX_TEST(bind_keeps_the_type_of_allowed_values),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
