/* NAME_ask from C, against the server at the given URL. */
#include "review.h"
#include "tenon/client.h"

int main(int count, char **arguments)
{
    struct tenon_client client;
    struct review review;

    if (count != 2) {
        fputs("usage: ask_review URL\n", stderr);
        return 2;
    }
    tenon_client_init(&client);
    client.url = arguments[1];
    client.api_key = "";
    client.request.body = "{\"seed\": 1}";
    client.request.max_tokens = 80;

    enum tenon_status status =
        review_ask(&client, TENON_ROUTE_LLAMA_CPP, "local", "Review: I love this kettle.", &review);

    if (status == TENON_ACCEPTED)
        printf("%" PRId64 " stars\n", review.stars);
    else
        fprintf(stderr, "%s\n", client.error.message);
    tenon_client_free(&client);
    return status != TENON_ACCEPTED;
}
