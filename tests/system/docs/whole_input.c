#include "system/docs/whole_input.h"

#include "support/test.h"
#include "support/texts.h"

void expect_whole_input_is_judged(struct sandbox *box, const char *program, const char *answer)
{
    static const struct {
        unsigned spaces;
        int status;
        const char *ending;
    } inputs[] = {{1000000, 0, ""}, {1000000, 1, "x"}, {1100000, 1, "x"}, {0, 1, "\\000x"}};

    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        expect_exit(box, inputs[i].status,
                    arena_printf(&box->arena, "{ cat %s; printf '%%%us%s' ''; } > input && %s < input",
                                 answer, inputs[i].spaces, inputs[i].ending, program));
    expect_exit(box, 0, arena_printf(&box->arena, "{ printf %%1000000s ''; cat %s; } | %s", answer, program));
    expect_exit(box, 2, arena_printf(&box->arena, "%s < .", program));
    expect_mention(box->err, "cannot read");
}
