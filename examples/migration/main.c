/*
 * Reads stored answers, a line each after the version that they were asked under, and prints them as
 * version 2. That version picks the parser: an answer is judged by the rules that it was written for,
 * whatever it claims.
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for getline */
#include <stdlib.h>
#include <string.h>

#include "upgrade.h"

#define MAX_ANSWER_BYTES 65536 /* as in both definitions */

static void print_failure(const struct tenon_parser *parser, int version, enum tenon_status status)
{
    printf("version %d: %s\n", version, tenon_status_name(status));
    tenon_print_violations(parser, stdout);
}

static void print_version_2(struct tenon_parser *parser, int stored_version, const char *json, size_t size)
{
    struct incident_v2 incident;
    enum tenon_status status = incident_v2_parse(parser, json, size, &incident);

    if (status == TENON_ACCEPTED)
        printf("version %d: %.*s\n", stored_version, (int)size, json);
    else
        print_failure(parser, stored_version, status);
}

static void migrate_version_1(struct tenon_parser *parser, const char *json, size_t size)
{
    static struct upgrade_room room;
    static char text[MAX_ANSWER_BYTES + 1];
    struct incident_v1 old;
    enum tenon_status status = incident_v1_parse(parser, json, size, &old);

    if (status != TENON_ACCEPTED) {
        print_failure(parser, 1, status);
        return;
    }

    struct incident_v2 upgraded = upgrade_incident(&old, &room);

    /* What the conversion made has to pass the new rules too. */
    if (incident_v2_write(&upgraded, text, sizeof text, &size) == TENON_WRITTEN)
        print_version_2(parser, 1, text, size);
    else
        puts("version 1: accepted, but it does not fit version 2");
}

static void migrate(struct tenon_parser *parser, const char *line, size_t size)
{
    while (size > 0 && (line[size - 1] == '\n' || line[size - 1] == '\r'))
        size--;
    if (strncmp(line, "1 ", 2) == 0)
        migrate_version_1(parser, line + 2, size - 2);
    else if (strncmp(line, "2 ", 2) == 0)
        print_version_2(parser, 2, line + 2, size - 2);
    else if (size > 0)
        puts("unknown version");
    tenon_parser_reset(parser);
}

int main(void)
{
    static const char *const lines[] = {"lines:10-14", "lines:40-41"}, *const times[] = {"time:09:00-09:30"};
    static const struct tenon_evidence evidence[] = {
        {.id = "deploy-log", .locators = lines, .locator_count = 2},
        {.id = "latency-graph", .locators = times, .locator_count = 1},
    };
    static unsigned char memory[INCIDENT_V1_MEMORY_MAX + INCIDENT_V2_MEMORY_MAX];
    struct tenon_manifest manifest = tenon_manifest_of(evidence, sizeof evidence / sizeof *evidence);
    struct tenon_parser parser;
    char *line = NULL;
    size_t capacity = 0;
    ssize_t size;

    tenon_parser_init(&parser, memory, sizeof memory);
    parser.evidence = &manifest;
    while ((size = getline(&line, &capacity, stdin)) > 0)
        migrate(&parser, line, (size_t)size);
    if (!feof(stdin))
        perror("cannot read the answers");
    free(line);
    return feof(stdin) ? 0 : 2;
}
