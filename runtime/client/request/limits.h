/* Anthropic's limits on a whole request, which depend on the model and on how the schema travels. */
#ifndef TENON_CLIENT_LIMITS_H
#define TENON_CLIENT_LIMITS_H

#include "request/method.h"
#include "request/request.h"

/* False, with an error, if the provider would refuse the body. The caller's own tools count too. */
bool tenon_check_limits(const struct tenon_question *question, const struct tenon_plan *plan,
                        struct tenon_string body, struct tenon_error *error);

#endif
