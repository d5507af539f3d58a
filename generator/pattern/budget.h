/* Bounds the time and memory that one pattern can take, by counting steps, so that every host agrees. */
#ifndef GENERATOR_BUDGET_H
#define GENERATOR_BUDGET_H

#include <stdbool.h>
#include <stddef.h>

struct budget {
    size_t left;
};

/* False once nothing is left. */
static inline bool spend(struct budget *budget, size_t steps)
{
    budget->left = steps < budget->left ? budget->left - steps : 0;
    return budget->left > 0;
}

#endif
