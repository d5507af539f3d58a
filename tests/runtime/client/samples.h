/* Responses for the client's tests. In every text, ' stands for " and ~ for a backslash. */
#ifndef TESTS_CLIENT_SAMPLES_H
#define TESTS_CLIENT_SAMPLES_H

#include "support/sandbox.h"
#include "support/test.h"

#include "tenon/client.h"

#define GOOD_TICKET "{'title':'Leak','hours':2,'tags':['roof']}"

/* A test's state is an arena. */
int open_arena(void **state);
int close_arena(void **state);
#define ARENA_TEST(name) cmocka_unit_test_setup_teardown(name, open_arena, close_arena)

char *spelled(struct arena *arena, const char *text);

/* A whole chat completion that stops with this content. */
const char *completion(struct arena *arena, const char *content);

/* Sets up a client that opens no connection. Each ask gets a faulty ticket and, if it repairs, a good one. */
void can_client(struct tenon_client *client, struct arena *arena);

/* In the build folder; any earlier file there is removed. */
const char *scratch_path(struct arena *arena, const char *name);

/* In pieces: up to the cut, then the rest by the step. The caller frees the generation. */
struct tenon_generation *decode_in_pieces(const struct tenon_exchange *exchange, unsigned status,
                                          struct tenon_string body, size_t cut, size_t step);

/* The assistant's turn, or NULL if some way of cutting the body gives another. */
const char *turn_at_every_cut(struct arena *arena, const struct tenon_exchange *exchange,
                              struct tenon_string body);

/* The generation, or NULL if some way of cutting the body gives another. */
struct tenon_generation *decode_at_every_cut(const struct tenon_exchange *exchange, unsigned status,
                                             struct tenon_string body);

#endif
