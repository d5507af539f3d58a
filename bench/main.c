/* Runs the suites and prints a Markdown table for each. */
#include "measure.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SUITE(name) extern const struct suite name##_suite;
#include "suites.inc"
#undef SUITE

#define MOST_RATIOS MOST_SIDES

struct table {
    const struct suite *suite;
    size_t rows, ratios;
    double logarithms[MOST_RATIOS];
};

static void print_head(const struct table *table)
{
    printf("\n### %s\n\n| workload |", table->suite->title);
    for (size_t i = 0; i < table->suite->side_count; i++)
        printf(" %s MB/s |", table->suite->sides[i].name);
    for (size_t i = 0; i < table->ratios; i++)
        printf(" %s |", table->suite->ratios[i].title);
    printf("\n|---|");
    for (size_t i = 0; i < table->suite->side_count + table->ratios; i++)
        printf("--:|");
    printf("\n");
}

/* Empty for a side that did not run, and for a ratio with one. */
static void print_cell(double value, int decimals)
{
    if (isnormal(value))
        printf(" %.*f", decimals, value);
    printf(" |");
}

static void print_row(struct table *table, const char *workload, const double *speeds)
{
    if (table->rows++ == 0)
        print_head(table);
    printf("| %s |", workload);
    for (size_t i = 0; i < table->suite->side_count; i++)
        print_cell(speeds[i], 0);
    for (size_t i = 0; i < table->ratios; i++) {
        double ratio = speeds[table->suite->ratios[i].over] / speeds[table->suite->ratios[i].under];

        table->logarithms[i] += log(ratio);
        print_cell(ratio, 2);
    }
    printf("\n");
    fflush(stdout);
}

static void print_means(const struct table *table, const char *title)
{
    printf("| **%s** |", title);
    for (size_t i = 0; i < table->suite->side_count; i++)
        printf(" |");
    for (size_t i = 0; i < table->ratios; i++)
        print_cell(exp(table->logarithms[i] / (double)table->rows), 2);
    printf("\n");
}

/* A suite that has the columns of the one before it ends with the means of both. */
static void print_joint_means(const struct table *earlier, struct table both)
{
    char title[64];

    if (!earlier->rows || !both.rows || earlier->suite->ratios != both.suite->ratios)
        return;
    both.rows += earlier->rows;
    for (size_t i = 0; i < both.ratios; i++)
        both.logarithms[i] += earlier->logarithms[i];
    snprintf(title, sizeof title, "all %zu workloads", both.rows);
    print_means(&both, title);
}

/* Returns the number of rows that were chosen. */
static size_t run_suite(const struct options *options, const char *name, const struct suite *suite,
                        struct table *last)
{
    struct table table = {.suite = suite};

    while (suite->ratios[table.ratios].title)
        table.ratios++;
    if (suite->side_count > MOST_SIDES || table.ratios > MOST_RATIOS)
        give_up("%s has too many columns", name);
    for (const struct row *row = suite->rows; row < suite->rows + suite->row_count; row++) {
        double speeds[MOST_SIDES];
        char full_name[256];

        snprintf(full_name, sizeof full_name, "%s/%s", name, row->workload);
        if (fnmatch(options->workloads, full_name, 0) == 0) {
            measure_row(options, suite, row, speeds);
            print_row(&table, row->workload, speeds);
        }
    }
    if (table.rows > 1)
        print_means(&table, "geometric mean");
    print_joint_means(last, table);
    *last = table;
    return table.rows;
}

int main(int argc, char **argv)
{
    struct options options;
    struct table last = {0};
    size_t rows = 0;

    if (argc != 4 && argc != 5)
        give_up("usage: bench DIRECTORY SECONDS SUITE/WORKLOAD [SIDE]");
    options = (struct options){argv[1], strtod(argv[2], NULL), argv[3], argv[4]};
#define SUITE(name) rows += run_suite(&options, #name, &name##_suite, &last);
#include "suites.inc"
    if (rows == 0)
        give_up("no row matches '%s'; try 'records/*' or '*/invoice'", options.workloads);
    return 0;
}
