#include "repair/mend.h"

#include "repair/merge.h"

enum {
    MAX_ROUNDS = 256 /* each mends up to TENON_MAX_VIOLATIONS violations */
};

static size_t count_shared(const struct tenon_receipt *receipt, const struct tenon_receipt *other)
{
    size_t count = 0;

    for (const struct tenon_violation *a = receipt->violations;
         a < receipt->violations + receipt->violation_count; a++) {
        bool is_shared = false;

        for (const struct tenon_violation *b = other->violations;
             b < other->violations + other->violation_count; b++)
            is_shared = is_shared || (strcmp(a->path, b->path) == 0 && strcmp(a->code, b->code) == 0);
        count += is_shared;
    }
    return count;
}

enum tenon_change tenon_change_between(const struct tenon_receipt *before, const struct tenon_receipt *after)
{
    /* What would have followed the stop is unknown, so no violation is known to be new. */
    if (tenon_was_stopped_early(before))
        return count_shared(before, after) > 0 ? TENON_CHANGE_NONE : TENON_CHANGE_BETTER;
    if (after->violations[0].stage != before->violations[0].stage)
        return after->violations[0].stage > before->violations[0].stage ? TENON_CHANGE_BETTER
                                                                        : TENON_CHANGE_WORSE;
    /* Past the cap, a violation that looks new may have been there all along. */
    if (!before->more_violations && count_shared(after, before) < after->violation_count)
        return TENON_CHANGE_WORSE;
    return count_shared(before, after) < before->violation_count ||
                   after->violation_count < before->violation_count
               ? TENON_CHANGE_BETTER
               : TENON_CHANGE_NONE;
}

bool tenon_is_whole_json(const struct tenon_receipt *receipt)
{
    return receipt->outcome == TENON_ACCEPTED ||
           (receipt->outcome == TENON_REJECTED && !tenon_was_stopped_early(receipt) &&
            receipt->violations[0].stage > TENON_STAGE_SYNTAX);
}

/* A merged answer, and what its schema says of it. */
struct trial {
    struct tenon_generation *generation;
    struct tenon_verdict *verdict;
    bool is_reply, lost_content;
};

struct mending {
    const struct tenon_receipt *rejected;
    struct tenon_verdict *reply;
    struct tenon_merge merge;
    struct trial trial;
    struct tenon_error *error;
};

static struct tenon_verdict *judge_by_schema(const struct mending *mending,
                                             const struct tenon_generation *generation)
{
    struct tenon_protocol protocol = {.definition = mending->rejected->definition, .schema_only = true};

    return tenon_verdict_new(&protocol, mending->rejected->contract, generation, NULL, mending->error);
}

static void free_trial(struct trial trial)
{
    tenon_verdict_free(trial.verdict);
    tenon_generation_free(trial.generation);
}

/* Its verdict is NULL after an error. */
static struct trial try_merge(struct mending *mending, const struct tenon_receipt *answer)
{
    struct tenon_envelope envelope = mending->reply->receipt.generation->envelope;
    struct trial trial = {0};

    if (!tenon_merge(&mending->merge, answer, &mending->reply->receipt)) {
        tenon_fail_for_memory(mending->error);
        return trial;
    }
    trial.is_reply = mending->merge.is_reply;
    trial.lost_content = mending->merge.lost_content;
    envelope.merge.base_sha256 = mending->rejected->generation->record.sha256;
    envelope.merge.reply = envelope.payload.data;
    envelope.payload =
        (struct tenon_string){tenon_bytes_text(&mending->merge.text), mending->merge.text.size};
    trial.generation = tenon_generation_new(&envelope, mending->error);
    trial.verdict = trial.generation ? judge_by_schema(mending, trial.generation) : NULL;
    return trial;
}

/*
 * A merge can uncover violations that an earlier stage or the cap hid, and the reply may have mended those
 * too. Only the schema's violations are followed: a rule or a hook could blame a valid value for not suiting
 * a new one.
 */
static bool merge_in_rounds(struct mending *mending)
{
    const struct tenon_receipt *answer = mending->rejected;

    for (int round = 0; round < MAX_ROUNDS; round++) {
        struct trial trial = try_merge(mending, answer);
        const struct tenon_receipt *merged = trial.verdict ? &trial.verdict->receipt : NULL;
        bool is_better = merged && (merged->outcome == TENON_ACCEPTED ||
                                    tenon_change_between(answer, merged) == TENON_CHANGE_BETTER);

        if (round > 0 && !is_better) {
            free_trial(trial);
            return merged != NULL;
        }
        free_trial(mending->trial);
        mending->trial = trial;
        if (!is_better || merged->outcome == TENON_ACCEPTED || trial.is_reply)
            return merged != NULL;
        answer = merged;
    }
    return true;
}

bool tenon_mend(const struct tenon_receipt *rejected, struct tenon_generation **reply, bool *lost_content,
                struct tenon_error *error)
{
    struct mending mending = {.rejected = rejected, .error = error};

    *lost_content = false;
    if (!tenon_is_whole_json(rejected))
        return true;
    mending.reply = judge_by_schema(&mending, *reply);

    bool succeeded =
        mending.reply && (!tenon_is_whole_json(&mending.reply->receipt) || merge_in_rounds(&mending));

    if (succeeded && mending.trial.generation && !mending.trial.is_reply) {
        struct tenon_generation *merged = mending.trial.generation;

        mending.trial.generation = *reply;
        *reply = merged;
        *lost_content = mending.trial.lost_content;
    }
    tenon_verdict_free(mending.reply);
    free_trial(mending.trial);
    tenon_bytes_free(&mending.merge.text);
    return succeeded;
}
