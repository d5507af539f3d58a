/*
 * This file is yours: tenon wrote it once, and will never change it.
 *
 * A hook sees only values that passed the schema, and finds the parser's context in
 * check->context. To reject the answer, blame a member; the path is worked out from it:
 *
 *     TENON_REJECT(check, value->total, "wrong_total", "expected the sum of the lines");
 */
#include "tenon_task_line.h"

void tenon_task_line_check(const struct tenon_task_line *value, struct tenon_check *check)
{
    (void)value;
    (void)check;
}
