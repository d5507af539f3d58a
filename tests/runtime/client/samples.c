#include "runtime/client/samples.h"

#include <stdlib.h>
#include <string.h>

#include "envelope/decoder.h"

int open_arena(void **state)
{
    *state = calloc(1, sizeof(struct arena));
    return *state == NULL;
}

int close_arena(void **state)
{
    arena_free(*state);
    free(*state);
    return 0;
}

char *spelled(struct arena *arena, const char *text)
{
    char *copy = arena_printf(arena, "%s", text);

    for (char *at = copy; *at; at++)
        *at = (char)(*at == '\'' ? '"' : *at == '~' ? '\\' : *at);
    return copy;
}

const char *completion(struct arena *arena, const char *content)
{
    struct text body = text_new(arena);

    text_add(&body, "{'id':'c1','model':'m','usage':{'prompt_tokens':7,'completion_tokens':9},"
                    "'choices':[{'finish_reason':'stop','message':{'content':'");
    for (; *content; content++) {
        if (*content == '\n')
            text_add(&body, "~n");
        else
            text_printf(&body, "%s%c", *content == '\'' || *content == '~' ? "~" : "", *content);
    }
    text_add(&body, "'}}]}");
    return spelled(arena, body.data);
}

static enum tenon_delivery answer_from_can(const struct tenon_post *post, void *can,
                                           struct tenon_error *error)
{
    const char *body = ((const char **)can)[strstr(post->body.data, "was rejected") != NULL];

    (void)error;
    tenon_decoder_header(post->decoder, "x-request-id", "r1");
    tenon_decoder_feed(post->decoder, body, strlen(body));
    return TENON_DELIVERED;
}

void can_client(struct tenon_client *client, struct arena *arena)
{
    const char *can[] = {completion(arena, "{'title':'Leak','hours':0,'tags':['roof']}"),
                         completion(arena, GOOD_TICKET)};

    tenon_client_init(client);
    client->url = "http://127.0.0.1:1";
    client->api_key = "key";
    client->transport = answer_from_can;
    client->transport_context = arena_copy(arena, can, sizeof can);
}

const char *scratch_path(struct arena *arena, const char *name)
{
    const char *build = getenv("TENON_BUILD");
    const char *path = arena_printf(arena, "%s/tests/runtime/client/%s", build ? build : "build", name);

    remove(path);
    return path;
}

struct tenon_generation *decode_in_pieces(const struct tenon_exchange *exchange, unsigned status,
                                          struct tenon_string body, size_t cut, size_t step)
{
    struct tenon_error error;
    struct tenon_decoder *decoder = tenon_decoder_new(exchange, &error);

    if (!decoder)
        fail_msg("%s", error.message);
    tenon_decoder_status(decoder, status);
    tenon_decoder_feed(decoder, body.data, cut);
    for (size_t at = cut; at < body.size; at += step)
        tenon_decoder_feed(decoder, body.data + at, step < body.size - at ? step : body.size - at);

    struct tenon_generation *generation = tenon_decoder_finish(decoder, &error);

    tenon_decoder_free(decoder);
    assert_non_null(generation);
    return generation;
}

static bool has_turn(struct arena *arena, const struct tenon_exchange *exchange, struct tenon_string body,
                     size_t cut, const char **turn)
{
    struct tenon_decoder *decoder = tenon_decoder_new(exchange, NULL);

    assert_non_null(decoder);
    decoder->keeps_turn = true;
    tenon_decoder_feed(decoder, body.data, cut);
    tenon_decoder_feed(decoder, body.data + cut, body.size - cut);
    assert_non_null(tenon_decoder_conclude(decoder, NULL));
    if (!*turn)
        *turn = arena_printf(arena, "%s", tenon_decoder_turn(decoder).data);

    bool same = strcmp(*turn, tenon_decoder_turn(decoder).data) == 0;

    tenon_decoder_free(decoder);
    return same;
}

const char *turn_at_every_cut(struct arena *arena, const struct tenon_exchange *exchange,
                              struct tenon_string body)
{
    const char *turn = NULL;

    for (size_t cut = 0; cut <= body.size; cut++)
        if (!has_turn(arena, exchange, body, cut, &turn))
            return NULL;
    return turn;
}

struct tenon_generation *decode_at_every_cut(const struct tenon_exchange *exchange, unsigned status,
                                             struct tenon_string body)
{
    struct tenon_generation *bytewise = decode_in_pieces(exchange, status, body, 0, 1);
    bool same = true;

    for (size_t cut = 0; cut <= body.size && same; cut++) {
        struct tenon_generation *other = decode_in_pieces(exchange, status, body, cut, body.size);

        same = strcmp(other->record.sha256, bytewise->record.sha256) == 0;
        tenon_generation_free(other);
    }
    if (!same)
        tenon_generation_free(bytewise);
    return same ? bytewise : NULL;
}
