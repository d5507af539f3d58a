/*
 * A text that is offered to the reader of each record, and recorded as a payload. The other records of its
 * replay are the stored ones of format 1.
 */
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "promises.h"
#include "runtime/contract/format1/note.h"
#include "tenon/contract.h"
#include "tenon/tenon_log_line.h"
#include "tools/stats/report.h"
#include "tree.h"

#define STORED "tests/runtime/contract/format1/"

static const char *const stored_cases[] = {"accepted", "cut_off", "fenced", "refused", "rejected"};

struct hearing {
    struct arena *arena;
    const struct tenon_contract *contract;
    const struct tenon_generation *generation;
    struct tenon_string receipt; /* the stored one, which is signed */
};

static struct tenon_string stored_record(struct arena *arena, size_t which, const char *kind)
{
    return contents_of(
        arena, arena_printf(arena, STORED "%s.%s.json", stored_cases[which % COUNT_OF(stored_cases)], kind));
}

/* Reading a key takes longer than all the rest, so it is done once. */
static const struct tenon_key *public_key(struct arena *arena)
{
    static struct tenon_key *key;

    if (!key) {
        struct tenon_string pem = contents_of(arena, STORED "public.pem");

        key = tenon_key_read(pem.data, pem.size, NULL);
    }
    REQUIRE(key);
    return key;
}

/* Equal as jansson reads them. It cannot judge a key with a NUL. */
static bool is_same_json(struct tenon_string a, struct tenon_string b)
{
    const size_t flags = JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES;
    json_t *first = json_loadb(a.data, a.size, flags, NULL),
           *second = json_loadb(b.data, b.size, flags, NULL);
    bool is_same = first && json_equal(first, second);

    json_decref(first);
    json_decref(second);
    return is_same;
}

static struct tenon_receipt judge(const struct hearing *hearing)
{
    const struct tenon_envelope *envelope = &hearing->generation->envelope;
    size_t bound = note_memory_bound(envelope->payload.size);
    struct tenon_receipt receipt;
    struct tenon_parser parser;
    struct note note;

    tenon_parser_init(&parser, arena_alloc(hearing->arena, bound, 1), bound);

    enum tenon_status status =
        tenon_accept(&note_protocol, &parser, hearing->contract, hearing->generation, &note, &receipt);

    REQUIRE(status == receipt.outcome && status != TENON_OUT_OF_MEMORY);
    if (status == TENON_ACCEPTED) {
        REQUIRE(envelope->finish_reason == TENON_FINISH_STOP && envelope->payload.data && !envelope->refusal);
        REQUIRE(hearing->contract->terms.allow_loose_decoding ||
                tenon_decoding_is_strict(envelope->decoding_mode));
        REQUIRE(tenon_contract_drift(hearing->contract, &note_definition) == TENON_DRIFT_NONE);
        REQUIRE_SAME(envelope->contract_sha256, hearing->contract->record.sha256);
    }
    return receipt;
}

static void check_replay(const struct hearing *hearing)
{
    struct tenon_receipt receipt = judge(hearing), replayed = judge(hearing);
    char *json = tenon_receipt_json(&receipt, NULL, NULL);
    struct tenon_verification verification;

    REQUIRE(json || receipt.outcome == TENON_MISUSE);
    REQUIRE(!json ||
            (tenon_verify(&replayed, json, strlen(json), NULL, &verification, NULL) && !verification.drift));
    free(json);
}

static void check_new_generation(struct hearing hearing, const struct tenon_envelope *envelope)
{
    struct tenon_generation *made = tenon_generation_new(envelope, NULL);

    REQUIRE(made);

    struct tenon_generation *read =
        tenon_generation_read(made->record.json.data, made->record.json.size, NULL);

    REQUIRE(read && read->envelope.payload.size == envelope->payload.size);
    REQUIRE_SAME(made->record.sha256, read->record.sha256);
    REQUIRE_SAME(made->payload_sha256, read->payload_sha256);
    hearing.generation = read;
    check_replay(&hearing);
    tenon_generation_free(read);
    tenon_generation_free(made);
}

static bool check_contract(struct hearing hearing, struct tenon_string text, struct tenon_error *error)
{
    struct tenon_contract *contract = tenon_contract_read(text.data, text.size, error);
    struct tenon_envelope envelope = hearing.generation->envelope;

    if (!contract)
        return false;

    struct tenon_contract *again =
        tenon_contract_read(contract->record.json.data, contract->record.json.size, error);

    REQUIRE(again && is_same_json(text, contract->record.json));
    REQUIRE_SAME(contract->record.json.data, again->record.json.data);
    hearing.contract = contract;
    envelope.contract_sha256 = contract->record.sha256;
    check_new_generation(hearing, &envelope);
    tenon_contract_free(again);
    tenon_contract_free(contract);
    return true;
}

static bool check_generation(struct hearing hearing, struct tenon_string text, struct tenon_error *error)
{
    struct tenon_generation *generation = tenon_generation_read(text.data, text.size, error);

    if (!generation)
        return false;

    struct tenon_generation *again =
        tenon_generation_read(generation->record.json.data, generation->record.json.size, error);

    REQUIRE(again && is_same_json(text, generation->record.json));
    REQUIRE_SAME(generation->record.json.data, again->record.json.data);
    REQUIRE_SAME(generation->payload_sha256, again->payload_sha256);
    hearing.generation = generation;
    check_replay(&hearing);
    tenon_generation_free(again);
    tenon_generation_free(generation);
    return true;
}

/* No change to what a signed receipt says may pass. */
static bool check_receipt(struct hearing hearing, struct tenon_string text, struct tenon_error *error)
{
    struct tenon_receipt replayed = judge(&hearing);
    struct tenon_verification verification;

    if (!tenon_verify(&replayed, text.data, text.size, public_key(hearing.arena), &verification, error))
        return false;
    REQUIRE(!(verification.drift & ~(unsigned)(TENON_DRIFT_HOOKS | TENON_DRIFT_EDITION)) ==
            is_same_json(text, hearing.receipt));
    return true;
}

static bool check_records(struct hearing hearing, struct tenon_string text)
{
    bool (*const checks[])(struct hearing, struct tenon_string,
                           struct tenon_error *) = {check_contract, check_generation, check_receipt};
    struct tenon_envelope envelope = hearing.generation->envelope;
    char *bare = exact_copy(text);
    bool is_record = false;

    envelope.payload = (struct tenon_string){bare, text.size};
    check_new_generation(hearing, &envelope);
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        struct tenon_error error = {0};
        bool is_read = checks[i](hearing, envelope.payload, &error);

        REQUIRE(is_read || error.message[0]);
        is_record |= is_read;
    }
    free(bare);
    return is_record;
}

/* Whatever a log holds, its reports are well formed, and none of it becomes markup or steers a terminal. */
static void check_log(struct arena *arena, struct tenon_string text)
{
    struct summary *summary = new_summary(arena);
    FILE *log = tmpfile();

    REQUIRE(log && fwrite(text.data, 1, text.size, log) == text.size && fflush(log) == 0);
    if (add_log(&(struct diagnostics){.arena = arena}, arena_printf(arena, "/dev/fd/%d", fileno(log)),
                summary)) {
        finish_summary(summary);

        struct tenon_string json = summary_as_json(summary), page = summary_as_page(summary);

        REQUIRE(is_same_json(json, json));
        REQUIRE(is_utf8(page) && !strstr(page.data, "<" MARKED_WORD));
        REQUIRE(!strpbrk(summary_as_table(summary, 80).data, "\033\r\b\a"));
    }
    fclose(log);
}

bool fuzz_check(struct arena *arena, const struct fuzz_input *input)
{
    struct tenon_string terms = contents_of(arena, STORED "contract.json");
    struct tenon_string answer = stored_record(arena, input->options[0], "generation");
    struct tenon_contract *contract = tenon_contract_read(terms.data, terms.size, NULL);
    struct tenon_generation *generation = tenon_generation_read(answer.data, answer.size, NULL);

    REQUIRE(contract && generation);

    bool is_record = check_records(
        (struct hearing){arena, contract, generation, stored_record(arena, input->options[0], "receipt")},
        input->text);
    struct verdict line = check_promises(arena, &tenon_log_line_definition, &(struct tenon_parser){0},
                                         input->text, seed_of(input));

    if (!is_record)
        check_log(arena, input->text);
    tenon_generation_free(generation);
    tenon_contract_free(contract);
    return is_record || line.status == TENON_ACCEPTED;
}

static struct tenon_string draw_record(struct arena *arena, uint64_t *random, size_t which)
{
    struct tenon_string log;

    switch (random_below(random, 5)) {
    case 0:
        return contents_of(arena, STORED "contract.json");
    case 1:
        return stored_record(arena, which, "generation");
    case 2:
        return stored_record(arena, which, "receipt");
    case 3:
        log = contents_of(arena, "tests/runtime/client/format-1.jsonl");
        return one_in(random, 4) ? log : take_field(arena, &log, '\n');
    default:
        return string_of("```json\n{\"level\":\"low\",\"sources\":[\"deploy-log\"]}\n```");
    }
}

void fuzz_vary(struct arena *arena, uint64_t *random, struct fuzz_input *input)
{
    static const char *const pieces[] = {
        "\\u0000", "\\\\u0000", "\\u001b", ("<" MARKED_WORD), "😀", "\\uffff", "0", "a", " ", ""};

    if (!input->text.size)
        input->text = draw_record(arena, random, input->options[0]);
    else if (one_in(random, 3))
        input->text = splice(arena, random, input->text, PICK(random, pieces));
    else
        input->text = vary_json(arena, random, input->text);
}
