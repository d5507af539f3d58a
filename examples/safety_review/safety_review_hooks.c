#include "safety_review.h"

#define CONFIDENT_BPS 7000

void safety_review_interval_ends_after_start(const struct safety_review_interval *value,
                                             struct tenon_check *check)
{
    if (value->end_ms <= value->start_ms)
        TENON_REJECT(check, value->end_ms, "empty_interval", "expected an end after the start");
}

void safety_review_box_has_area(const struct safety_review_box *value, struct tenon_check *check)
{
    if (value->right <= value->left || value->bottom <= value->top)
        TENON_REJECT(check, *value, "empty_box", "expected a box with width and height");
}

static bool needs_a_person(const struct safety_review_conclusion *conclusion)
{
    return conclusion->tag == SAFETY_REVIEW_CONCLUSION_ABSTENTION ||
           conclusion->as.decision.confidence_bps < CONFIDENT_BPS;
}

void safety_review_check(const struct safety_review *value, struct tenon_check *check)
{
    check->release = "review-hooks/1";
    for (size_t i = 0; i < value->conclusions.count && !value->has_escalation; i++)
        if (needs_a_person(&value->conclusions.items[i]))
            TENON_REJECT(check, value->escalation, "escalation_required",
                         "expected an escalation, since a conclusion abstains or is uncertain");
}
