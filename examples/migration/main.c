/*
 * Reads stored answers, a line each after the version that they were asked under, and prints them as
 * version 2. That version picks the parser: an answer is judged by the rules that it was written for,
 * whatever it claims.
 */
#include <string.h>

#include "upgrade.h"

#define MAX_ANSWER_BYTES 65536

/* NULL if it was not accepted. */
static const char *as_version_2(struct tenon_parser *parser, const char *json)
{
    static struct upgrade_room room;
    static char text[MAX_ANSWER_BYTES + 1];
    struct incident_v1 old;
    struct incident_v2 upgraded;
    size_t size;

    if (incident_v1_parse(parser, json, strlen(json), &old) != TENON_ACCEPTED)
        return NULL;
    upgraded = upgrade_incident(&old, &room);
    return incident_v2_write(&upgraded, text, sizeof text, &size) == TENON_WRITTEN ? text : NULL;
}

static void migrate(struct tenon_parser *parser, char version, const char *stored)
{
    const char *json = version == '1' ? as_version_2(parser, stored) : stored;
    struct incident_v2 incident;

    /* What the conversion made has to pass the new rules too. */
    if (json && incident_v2_parse(parser, json, strlen(json), &incident) == TENON_ACCEPTED) {
        printf("version %c: %s\n", version, json);
    } else {
        printf("version %c: not accepted\n", version);
        tenon_print_violations(parser, stdout);
    }
}

int main(void)
{
    static const char *const lines[] = {"lines:10-14", "lines:40-41"}, *const times[] = {"time:09:00-09:30"};
    static const struct tenon_evidence evidence[] = {
        {.id = "deploy-log", .locators = lines, .locator_count = 2},
        {.id = "latency-graph", .locators = times, .locator_count = 1},
    };
    static unsigned char memory[512 * 1024];
    static char line[MAX_ANSWER_BYTES + 4];
    struct tenon_manifest manifest = tenon_manifest_of(evidence, sizeof evidence / sizeof *evidence);
    struct tenon_parser parser;

    tenon_parser_init(&parser, memory, sizeof memory);
    parser.evidence = &manifest;
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (line[0] && line[1])
            migrate(&parser, line[0], line + 2);
        tenon_parser_reset(&parser);
    }
    return 0;
}
