/* Judges the reviews on standard input, a line each, with the core runtime alone. */
#include <string.h>

#include "safety_review.h"

static void print_conclusion(const struct safety_review_conclusion *conclusion)
{
    const struct safety_review_decision *decision = &conclusion->as.decision;

    switch (conclusion->tag) {
    case SAFETY_REVIEW_CONCLUSION_DECISION:
        printf("%s: %s, on %zu observations\n", safety_review_policy_to_text(decision->policy),
               decision->violates ? "violated" : "not violated", decision->observation_ids.count);
        break;
    case SAFETY_REVIEW_CONCLUSION_ABSTENTION:
        printf("%s: no decision\n", safety_review_policy_to_text(conclusion->as.abstention.policy));
        break;
    }
}

static void print_review(const struct safety_review *review)
{
    for (size_t i = 0; i < review->conclusions.count; i++)
        print_conclusion(&review->conclusions.items[i]);
    if (review->has_escalation)
        printf("for a person: %s\n", review->escalation.question.data);
}

int main(void)
{
    static const struct tenon_evidence assets[] = {{.id = "clip"}, {.id = "photo"}};
    static unsigned char memory[256 * 1024];
    static char line[64 * 1024 + 2];
    struct tenon_manifest shown = tenon_manifest_of(assets, sizeof assets / sizeof *assets);
    struct tenon_parser parser;

    tenon_parser_init(&parser, memory, sizeof memory);
    parser.evidence = &shown;
    for (int number = 1; fgets(line, sizeof line, stdin); number++) {
        struct safety_review review;
        enum tenon_status status = safety_review_parse(&parser, line, strlen(line), &review);

        printf("%sreview %d: %s\n", number > 1 ? "\n" : "", number, tenon_status_name(status));
        if (status == TENON_ACCEPTED)
            print_review(&review);
        else
            tenon_print_violations(&parser, stdout);
        tenon_parser_reset(&parser);
    }
    return 0;
}
