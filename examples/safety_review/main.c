/* Judges the reviews on standard input, a line each, with the core runtime alone. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for getline */
#include <stdlib.h>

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

static void judge(struct tenon_parser *parser, int number, const char *json, size_t size)
{
    struct safety_review review;
    enum tenon_status status = safety_review_parse(parser, json, size, &review);

    printf("%sreview %d: %s\n", number > 1 ? "\n" : "", number, tenon_status_name(status));
    if (status == TENON_ACCEPTED)
        print_review(&review);
    else
        tenon_print_violations(parser, stdout);
    tenon_parser_reset(parser);
}

int main(void)
{
    static const struct tenon_evidence assets[] = {{.id = "clip"}, {.id = "photo"}};
    static unsigned char memory[SAFETY_REVIEW_MEMORY_MAX];
    struct tenon_manifest shown = tenon_manifest_of(assets, sizeof assets / sizeof *assets);
    struct tenon_parser parser;
    char *line = NULL;
    size_t capacity = 0;
    ssize_t size;

    tenon_parser_init(&parser, memory, sizeof memory);
    parser.evidence = &shown;
    /* Unlike fgets, getline never splits a long line, and its size counts what follows a NUL. */
    for (int number = 1; (size = getline(&line, &capacity, stdin)) > 0; number++)
        judge(&parser, number, line, (size_t)size - (line[size - 1] == '\n'));
    if (!feof(stdin))
        perror("cannot read the reviews");
    free(line);
    return feof(stdin) ? 0 : 2;
}
