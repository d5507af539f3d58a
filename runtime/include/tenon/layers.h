/*
 * What NAME_accept, NAME_ask and NAME_next forward to. They are inline, so a program links the contract or
 * client library only if it calls them. Programs get this through tenon.h.
 */
#ifndef TENON_LAYERS_H
#define TENON_LAYERS_H

#include "tenon/parser.h"

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_definition;
struct tenon_contract;
struct tenon_generation;
struct tenon_receipt;
struct tenon_client;
struct tenon_chat;

/*
 * In a module whose texts would come to over 8 MiB, the entries share them in pieces. Each text is NULL then,
 * and is the strings of its pieces in a row, up to a NULL.
 */

/* The schema as one route is sent it. */
struct tenon_dialect {
    enum tenon_route route;
    const char *schema; /* compact JSON */
    const char *schema_sha256;
    const char *const *pieces;
};

/* A definition with all that is sent to providers; NAME_routes.c holds it as NAME_protocol. */
struct tenon_protocol {
    const struct tenon_definition *definition;
    const char *schema; /* the canonical one, compact */
    const struct tenon_dialect *dialects;
    size_t dialect_count;
    const char *grammar; /* GBNF, or NULL */
    const char *grammar_sha256;
    bool schema_only; /* tenon_accept leaves out rules, hooks and evidence, and the receipt says so */
    const char *const *schema_pieces, *const *grammar_pieces;
};

/* A function of the program's that a model may call. */
struct tenon_tool {
    const char *name, *description;
    const struct tenon_protocol *protocol; /* of its arguments */
};

/* For a tools list, NAME_routes.c holds one as NAME_tools. */
struct tenon_toolset {
    const struct tenon_tool *tools;
    size_t count;
};

/* Judges the envelope, then the payload, under the contract's terms alone. See tenon/contract.h. */
TENON_NODISCARD enum tenon_status tenon_accept(const struct tenon_protocol *protocol,
                                               struct tenon_parser *parser,
                                               const struct tenon_contract *contract,
                                               const struct tenon_generation *generation, void *out,
                                               struct tenon_receipt *receipt);

TENON_NODISCARD enum tenon_status tenon_ask(const struct tenon_protocol *protocol,
                                            struct tenon_client *client, enum tenon_route route,
                                            const char *model, const char *prompt, void *out);

/* Blocks until the chat has calls for the program, which is TENON_CALLED, or a verdict on its answer. */
TENON_NODISCARD enum tenon_status tenon_chat_next(const struct tenon_protocol *protocol,
                                                  struct tenon_chat *chat, void *out);

/*
 * The next call of a tool of that set, whose arguments have passed every stage and are copied as the tool's
 * struct. Returns 1 + the tool's index, or 0 if there is none.
 */
size_t tenon_chat_take_call(struct tenon_chat *chat, const struct tenon_toolset *tools, const char **id,
                            void *arguments);

#ifdef __cplusplus
}
#endif

#endif
