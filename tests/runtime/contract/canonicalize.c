/* Prints standard input in RFC 8785's form, by the steps that a record takes: parse, sort each map, write. */
#include "any_json.h"
#include "record.h"

void any_json_check(const struct any_json *value, struct tenon_check *check)
{
    (void)value;
    (void)check;
}

static void sort_maps(const struct any_json_value *value)
{
    if (value->tag == ANY_JSON_VALUE_OBJECT) {
        tenon_sort_entries(value->as.object.items, value->as.object.count, sizeof *value->as.object.items);
        for (size_t i = 0; i < value->as.object.count; i++)
            sort_maps(&value->as.object.items[i].value.value);
    } else if (value->tag == ANY_JSON_VALUE_ARRAY) {
        for (size_t i = 0; i < value->as.array.count; i++)
            sort_maps(&value->as.array.items[i].value);
    }
}

int main(void)
{
    static char input[64 * 1024];
    struct tenon_string json = {input, fread(input, 1, sizeof input, stdin)};
    struct tenon_block *blocks = NULL;
    struct tenon_error error;
    struct any_json root;
    bool done = tenon_record_parse(&blocks, &any_json_definition, "not JSON", json, &root, &error);

    if (done) {
        sort_maps(&root.value);
        done = tenon_record_write(&blocks, any_json_definition.root, &root, 0, &json, &error);
    }
    fputs(done ? json.data : error.message, done ? stdout : stderr);
    tenon_free_blocks(blocks);
    return !done;
}
