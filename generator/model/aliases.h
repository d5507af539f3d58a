/* Other names for members whose keys Anthropic refuses in a tool's schema. */
#ifndef GENERATOR_ALIASES_H
#define GENERATOR_ALIASES_H

#include "model/type.h"

typedef LIST(struct tenon_key_alias) alias_list;

/* In the members' order. A key too long for any alias to have room for it gets none. */
alias_list choose_aliases(struct arena *arena, const member_list *members);

#endif
