/* Modules as a user meets them: what gen writes for each kind of input, and the other commands on a whole
 * one. */
#include "support/sandbox.h"
#include "support/test.h"

#define COMPILE "${CC:-cc} -std=c99 -pedantic -Wall -Wextra -Werror -Iout "

static const char shop[] =
    "$defs:\n"
    "  Id: {type: [string, integer]}\n"
    "  Request: {type: object, required: [id], properties: {id: {$ref: '#/$defs/Id'}}}\n"
    "  Response:\n"
    "    type: object\n"
    "    required: [id]\n"
    "    properties: {id: {$ref: '#/$defs/Id'}, state: {$ref: '#/$defs/State'}}\n"
    "  State: {enum: [open, done]}\n"
    "  Count: {type: integer, minimum: 0, maximum: 9}\n"
    "  Tags: {type: array, items: {type: string}}\n"
    "  Reply: {$ref: '#/$defs/Response'}\n";

static const char home[] =
    "tools:\n"
    "- name: setAlarm\n"
    "  description: Wakes you.\n"
    "  inputSchema:\n"
    "    type: object\n"
    "    required: [at]\n"
    "    properties: {at: &time {type: object, required: [hour], properties: {hour: {type: integer, maximum: "
    "23}}}}\n"
    "  outputSchema: {type: boolean}\n"
    "- {name: dim, inputSchema: {type: object, required: [until], properties: {until: *time}}}\n"
    "- {name: call, inputSchema: {}}\n"
    "- {name: delete, inputSchema: {type: object, properties: {}}}\n";

/* The body has a parser, and must return 0. */
static void expect_program(struct sandbox *box, const char *name, const char *body)
{
    put_file(box, "main.c",
             arena_printf(&box->arena,
                          "#include <string.h>\n#include \"%s.h\"\n"
                          "#define TEXT(text) text, sizeof text - 1\n"
                          "#define MUST(condition) if (!(condition)) return __LINE__\n"
                          "int main(void)\n{\nstatic char memory[1 << 16];\nstruct tenon_parser parser;\n"
                          "tenon_parser_init(&parser, memory, sizeof memory);\n%s\nreturn 0;\n}\n",
                          name, body));
    expect_exit(box, 0, "tenon runtime -o out && " COMPILE "main.c out/*.c -o main && ./main");
}

static void a_named_schema_is_one_type(void **state)
{
    put_file(*state, "shop.yaml", shop);
    expect_exit(*state, 0, "tenon gen shop.yaml -o out && test $(ls out | wc -l) = 7");
    expect_program(
        *state, "shop",
        "struct shop_request request; struct shop_reply reply = {0}; struct shop_tags tags;\n"
        "enum shop_state state; int64_t count; char text[64]; size_t size;\n"
        "MUST(shop_request_parse(&parser, TEXT(\"{\\\"id\\\": 7}\"), &request) == TENON_ACCEPTED);\n"
        "reply.id = request.id;\n"
        "MUST(shop_response_write(&reply, text, sizeof text, &size) == TENON_WRITTEN);\n"
        "MUST(strcmp(text, \"{\\\"id\\\":7}\") == 0);\n"
        "MUST(shop_state_parse(&parser, TEXT(\"\\\"done\\\"\"), &state) == TENON_ACCEPTED);\n"
        "MUST(state == SHOP_STATE_DONE);\n"
        "MUST(shop_tags_parse(&parser, TEXT(\"[\\\"a\\\"]\"), &tags) == TENON_ACCEPTED && tags.count == 1);\n"
        "MUST(shop_count_parse(&parser, TEXT(\"9\"), &count) == TENON_ACCEPTED && count == 9);\n"
        "MUST(shop_count_parse(&parser, TEXT(\"10\"), &count) == TENON_REJECTED);");
}

static void a_named_union_stays_itself_beside_null(void **state)
{
    put_file(*state, "shop.yaml",
             "$defs:\n"
             "  Id: {type: [string, integer]}\n"
             "  Response:\n"
             "    type: object\n"
             "    properties:\n"
             "      id: {anyOf: [{$ref: '#/$defs/Id'}, {type: 'null'}]}\n"
             "      cause: {anyOf: [{$ref: '#/$defs/Id'}]}\n"
             "      seen: {type: array, items: {oneOf: [{type: 'null'}, {$ref: '#/$defs/Id'}]}}\n"
             "      sent: {type: array, items: {anyOf: [{$ref: '#/$defs/Id'}, {type: 'null'}]}}\n");
    expect_exit(*state, 0, "tenon gen shop.yaml -o out");
    expect_program(
        *state, "shop",
        "struct shop_response response; struct shop_id id; struct shop_nullable_id seen;\n"
        "MUST(shop_response_parse(&parser, TEXT(\"{\\\"id\\\":7,\\\"seen\\\":[8]}\"), &response) == "
        "TENON_ACCEPTED);\n"
        "id = response.cause = response.id;\n"
        "response.sent.items = response.seen.items;\n"
        "seen = response.sent.items[0];\n"
        "MUST(id.tag == SHOP_ID_INTEGER && id.as.integer == 7 && seen.value.as.integer == 8);");
}

static void a_named_schema_is_one_type_however_it_is_referred_to(void **state)
{
    static const char *const named[] = {"{type: [string, integer]}",
                                        "{type: [string, integer, 'null'], maxLength: 3}",
                                        "{type: [string, array], items: {type: integer}}", "{type: array}",
                                        "{properties: {a: {type: string}}}"};
    struct sandbox *box = *state;

    for (size_t i = 0; i < COUNT_OF(named); i++) {
        put_file(box, "shop.yaml",
                 arena_printf(&box->arena,
                              "$defs:\n  Id: %s\n  Holder:\n    type: object\n    properties:\n"
                              "      a: {$ref: &id '#/$defs/Id', nullable: true}\n"
                              "      b: {allOf: [{$ref: *id}], nullable: true, description: Mine}\n"
                              "      c: {allOf: [{$ref: *id}, {description: Mine}]}\n"
                              "      d: {anyOf: [{$ref: *id, nullable: true}, {type: 'null'}]}\n"
                              "      e: {$ref: *id, nullable: true, not: {const: x}}\n",
                              named[i]));
        expect_exit(
            box, 0,
            "tenon gen shop.yaml -o out && test $(grep -c '^    struct shop_id [a-e];' out/shop.h) = 4");
    }
}

static void a_base_with_a_discriminator_is_one_type(void **state)
{
    put_file(
        *state, "zoo.yaml",
        "$defs:\n"
        "  Pet: {type: object, properties: {kind: {type: string}}, discriminator: {propertyName: kind}}\n"
        "  Cat: {allOf: [{$ref: '#/$defs/Pet'}, {properties: {lives: {type: integer}}}]}\n"
        "  Home: {type: object, required: [pet], properties: {pet: {$ref: '#/$defs/Pet'}}}\n");
    expect_exit(*state, 0, "tenon gen zoo.yaml -o out");
    expect_program(*state, "zoo",
                   "struct zoo_pet pet = {.tag = ZOO_PET_PET}; struct zoo_home home;\n"
                   "home.pet = pet;\n"
                   "MUST(zoo_home_validate(&parser, &home) == TENON_ACCEPTED);");
}

/* The lane has one function for both parts, which must not name a member of either's struct. */
static void equal_schemas_share_steps_that_suit_both_structs(void **state)
{
    put_file(*state, "pair.yaml",
             "$defs:\n"
             "  Left: {type: object, required: [part], properties: {part: {type: object, properties: {\n"
             "    id: {type: [string, integer]}, more: {$ref: '#/$defs/Left'},\n"
             "    notes: {type: object, additionalProperties: {type: object, properties: {text: {type: "
             "string}}}}}}}}\n"
             "  Right: {type: object, required: [part], properties: {part: {type: object, properties: {\n"
             "    id: {type: [string, integer]}, more: {$ref: '#/$defs/Right'},\n"
             "    notes: {type: object, additionalProperties: {type: object, properties: {text: {type: "
             "string}}}}}}}}\n");
    expect_exit(*state, 0, "tenon gen pair.yaml -o out && grep -q lane_read_pair_left_part out/pair.c");
    expect_exit(*state, 1,
                "grep -e lane_read_pair_right -e '&out->' -e '&item->' -e 'out->[a-z_.]* =' out/pair.c");
    expect_program(
        *state, "pair",
        "struct pair_right right;\n"
        "MUST(pair_right_parse(&parser, "
        "TEXT(\"{\\\"part\\\":{\\\"id\\\":7,\\\"more\\\":{\\\"part\\\":{}},\"\n"
        "    \"\\\"notes\\\":{\\\"a\\\":{\\\"text\\\":\\\"b\\\"}}}}\"), &right) == TENON_ACCEPTED);\n"
        "MUST(right.part->id.tag == PAIR_RIGHT_PART_ID_INTEGER && right.part->id.as.integer == 7);\n"
        "MUST(right.part->has_more && !right.part->more->part->has_id && !right.part->more->part->more);\n"
        "MUST(right.part->notes.items[0].key.size == 1 && right.part->notes.items[0].value.text.size == 1);");
}

static void a_tools_list_gives_typed_calls(void **state)
{
    put_file(*state, "home.yaml", home);
    expect_exit(*state, 0, "tenon gen home.yaml -o out");
    /* The two times are equal, so one descriptor and one reader serve both. */
    expect_exit(*state, 0,
                "grep -q 'offsetof(struct home_set_alarm_at' out/home.c && grep -q 'steps_home_set_alarm_at' "
                "out/home.c");
    expect_exit(*state, 1, "grep home_dim_until out/home.c");
    expect_program(
        *state, "home",
        "struct home_call call; struct home_dim_until until; bool is_set;\n"
        "MUST(home_call_parse(&parser, \"dim\", TEXT(\"{\\\"until\\\":{\\\"hour\\\":6}}\"), &call) == "
        "TENON_ACCEPTED);\n"
        "until = call.as.dim.until;\n"
        "MUST(call.tag == HOME_DIM && until.hour == 6 && !call.id);\n"
        "MUST(home_call_parse(&parser, \"setAlarm\", TEXT(\"{\\\"at\\\":{\\\"hour\\\":24}}\"), &call) == "
        "TENON_REJECTED);\n"
        "MUST(!call.tag && strcmp(parser.violations[0].path, \"/at/hour\") == 0);\n"
        "MUST(home_call_parse(&parser, \"set_alarm\", TEXT(\"{}\"), &call) == TENON_REJECTED);\n"
        "MUST(strcmp(parser.violations[0].code, \"unknown_tool\") == 0);\n"
        "MUST(home_call_parse(&parser, \"call\", NULL, 0, &call) == TENON_ACCEPTED && call.tag == "
        "HOME_CALL_TOOL);\n"
        "MUST(home_call_parse(&parser, NULL, NULL, 0, &call) == TENON_MISUSE);\n"
        "MUST(home_set_alarm_output_parse(&parser, TEXT(\"true\"), &is_set) == TENON_ACCEPTED && is_set);\n"
        "MUST(home_tools.count == 4 && home_tools.tools[HOME_DELETE - 1].protocol == "
        "&home_delete_protocol);\n"
        "MUST(strcmp(home_tools.tools[0].description, \"Wakes you.\") == 0);\n"
        "MUST(strstr(home_tools_json.data, \"[{\\\"name\\\":\\\"setAlarm\\\",\") == home_tools_json.data);");
}

static void a_program_carries_only_the_entries_that_it_calls(void **state)
{
#ifdef __ELF__
    put_file(*state, "home.yaml", home);
    put_file(*state, "main.c",
             "#include \"home.h\"\nint main(void) { return home_dim_memory_bound(1) && "
             "!home_dim_protocol.schema; }\n");
    expect_exit(*state, 0,
                "tenon gen home.yaml -o out && tenon runtime -o out && " COMPILE
                "-ffunction-sections -fdata-sections -Wl,--gc-sections main.c out/*.c -o main");
    /* Under an emulator, main is a script that starts main.elf. */
    expect_exit(*state, 0, "{ [ ! -e main.elf ] || mv main.elf main; } && grep -q until main");
    expect_exit(*state, 1, "grep -q -e setAlarm -e Wakes -e home_delete main");
#else
    (void)state;
    skip();
#endif
}

static void every_form_of_list_gives_the_same_entry(void **state)
{
#define SCHEMA \
    "{type: object, required: [to], properties: {to: {type: array, maxItems: 2, items: {type: string}}}}"
    static const char *const lists[] = {
        "[{type: function, function: {name: mail, parameters: " SCHEMA "}}, {type: web_search}]",
        "{tools: [{type: function, name: mail, parameters: " SCHEMA "}]}",
        "[{type: web_search_20250305, name: web_search}, {name: mail, input_schema: " SCHEMA "}]",
        "{jsonrpc: '2.0', id: 1, result: {tools: [{name: mail, inputSchema: " SCHEMA "}], nextCursor: x}}",
        "{toolConfig: {tools: [{toolSpec: {name: mail, inputSchema: {json: " SCHEMA "}}}]}}",
        "{function_declarations: [{name: mail, parametersJsonSchema: " SCHEMA "}]}",
        ("{tools: [{googleSearch: {}}, {functionDeclarations: [{name: mail, parameters: {type: OBJECT, "
         "required: [to], "
         "properties: {to: {type: ARRAY, maxItems: '2', items: {type: STRING}}}}}]}]}"),
    };

    put_file(*state, "mail.yaml", SCHEMA);
    expect_exit(*state, 0, "tenon bind mail.yaml > alone");
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        put_file(*state, "list.yaml", lists[i]);
        expect_exit(*state, 0, "tenon bind 'list.yaml#mail' | cmp - alone");
        expect_exit(*state, 0,
                    "tenon gen list.yaml -o out && test $(grep -c '_SCHEMA_SHA256 \"' out/list.h) = 1");
    }
}

static void expect_refusal(struct sandbox *box, const char *document, const char *options,
                           const char *message)
{
    put_file(box, "bad.yaml", document);
    expect_exit(box, 2,
                arena_printf(&box->arena,
                             "tenon gen bad.yaml -o refused %s; status=$?; ! test -e refused && exit $status",
                             options));
    expect_mention(box->err, message);
}

static void slips_in_a_document_are_named(void **state)
{
    expect_refusal(*state, "[{name: a, inputSchema: {}}, {name: a, inputSchema: {}}]", "",
                   "two tools are called 'a'");
    expect_refusal(*state, "[{name: a, inputSchema: {}}, {name: b, paramters: {properties: {}}}]", "",
                   "'paramters'");
    expect_refusal(*state, "[{name: a, inputSchema: {}}, {inputSchema: {}}]", "", "with a 'name'");
    expect_refusal(*state, "[{name: Ann}, {name: Bob}]", "", "[not-a-schema]");
    expect_refusal(*state, "{openapi: 3.1.0, paths: {}}", "", "names none");
    expect_refusal(*state, shop, "--entry request", "did you mean 'Request'?");
    expect_refusal(*state, shop, "bad.yaml", "needs --name");
    expect_refusal(*state, "type: string", "bad.yaml --name both", "both give the entry 'bad'");
}

static void an_entry_that_cannot_be_built_is_named_and_can_be_left_out(void **state)
{
    struct sandbox *box = *state;

    expect_refusal(
        box, "$defs: {Good: {type: string}, Bad: {type: string, pattern: '('}, Uses: {$ref: '#/$defs/Bad'}}",
        "", "'Bad', 'Uses' cannot be built");
    expect_mention(box->err, "bad.yaml:1:");
    expect_exit(box, 0,
                "tenon gen bad.yaml -o out --entry Good && ! grep bad_uses out/bad.h && grep -q "
                "bad_good_parse out/bad.h");
    expect_refusal(box, "$defs: {Flat: {type: string}, Tree: {type: array, items: {$ref: '#/$defs/Tree'}}}",
                   "--route gemini", "'Tree' cannot be built");
}

static void several_files_share_types_and_keep_their_own_terms(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "common.json",
             "{\"$defs\": {\"Money\": {\"type\": \"object\", \"properties\": {\"cents\": {\"type\": "
             "\"integer\"}}}}}");
    put_file(box, "sale.yaml", "{type: object, properties: {total: {$ref: 'common.json#/$defs/Money'}}}");
    put_file(box, "refunds.yaml",
             "{tenon: 1, limits: {max_output_bytes: 40}, rules: [{unique: /*/cents}],\n"
             " schema: {type: array, items: {$ref: 'common.json#/$defs/Money'}}}");
    expect_exit(
        box, 0,
        "tenon gen sale.yaml refunds.yaml -o out --name till --depfile till.d && grep -q common.json till.d");
    expect_program(
        box, "till",
        "struct till_refunds refunds; struct till_sale sale; struct till_money money;\n"
        "MUST(till_refunds_parse(&parser, TEXT(\"[{\\\"cents\\\":1},{\\\"cents\\\":1}]\"), &refunds) == "
        "TENON_REJECTED);\n"
        "MUST(till_refunds_parse(&parser, TEXT(\"[{\\\"cents\\\":1}]\"), &refunds) == TENON_ACCEPTED);\n"
        "sale.total = money = refunds.items[0];\n"
        "MUST(sale.total.cents == 1);\n"
        "MUST(till_refunds_parse(&parser, TEXT(\"[                                        ]\"), &refunds) == "
        "TENON_REJECTED);\n"
        "MUST(till_sale_parse(&parser, TEXT(\"{                                        }\"), &sale) == "
        "TENON_ACCEPTED);");
    expect_exit(box, 0, "tenon gen refunds.yaml sale.yaml -o out --name till");
}

static void all_adds_entries_and_changes_no_file_of_the_root(void **state)
{
    put_file(
        *state, "order.yaml",
        "{type: array, items: {$ref: '#/$defs/Line'}, $defs: {Line: {enum: [a]}, Spare: {type: number}}}");
    expect_exit(*state, 0, "tenon gen order.yaml -o lone && tenon gen order.yaml -o out --all");
    expect_exit(
        *state, 0,
        "for file in schema.json gbnf vllm.json; do cmp lone/order.$file out/order.$file || exit; done");
    expect_program(*state, "order",
                   "struct order order; double spare;\n"
                   "MUST(order_parse(&parser, TEXT(\"[\\\"a\\\"]\"), &order) == TENON_ACCEPTED);\n"
                   "MUST(order.value.items[0] == ORDER_LINE_A);\n"
                   "MUST(order_spare_parse(&parser, TEXT(\"2\"), &spare) == TENON_ACCEPTED);");
    expect_exit(*state, 0, "tenon gen order.yaml -o out && ! test -e out/order.schemas.json");
}

static void keys_of_one_spelling_all_stay_and_outrank_paths(void **state)
{
    put_file(
        *state, "api.yaml",
        "$defs: {petId: {enum: [a]}, pet_id: {enum: [b]}, PetOwner: {enum: [c]}, Alert: {}, AlertRule: {},\n"
        "        AlertParse: {$ref: '#/$defs/Pet'}, PetCheck: {$ref: '#/$defs/Pet'},\n"
        "        AlertCheck: {$ref: '#/$defs/Pet'},\n"
        "        Pet: {type: object, properties: {owner: {enum: [d]}}}}");
    expect_exit(
        *state, 0,
        "tenon gen api.yaml -o out && test $(grep -c 'tenon_status api_pet_id_...._parse' out/api.h) = 2");
    expect_program(*state, "api", "MUST(strcmp(api_pet_owner_to_text(API_PET_OWNER_C), \"c\") == 0);");
}

static void names_are_contested_within_a_reserved_family(void **state)
{
    put_file(*state, "m.yaml", "$defs: {Id: {type: [string, integer]}, Sort: {enum: [a-b, a_b]}}");
    expect_exit(*state, 0,
                "tenon gen m.yaml -o out && tenon gen m.yaml -o big --name M && tenon runtime -o out");
    expect_exit(*state, 0, COMPILE "-fsyntax-only out/m.c big/M.c");
}

static void an_anchor_wins_over_a_key(void **state)
{
    put_file(*state, "api.yaml", "$defs: {A: {const: 1}, B: {$anchor: A, const: 2}}");
    expect_exit(*state, 0, "echo 2 | tenon validate 'api.yaml#A' && echo 2 | tenon validate 'api.yaml#B'");
    expect_exit(*state, 2, "echo 2 | tenon validate 'api.yaml#b'");
}

static void a_contract_gives_its_limits_to_every_entry(void **state)
{
    put_file(*state, "shop.yaml", shop);
    put_file(*state, "terms.yaml",
             "{tenon: 1, name: till, limits: {max_output_bytes: 8}, schema: shop.yaml}");
    expect_exit(*state, 0, "tenon gen terms.yaml -o out && grep -q till_request_parse out/till.h");
    expect_exit(*state, 1, "echo '[\"too long\"]' | tenon validate 'terms.yaml#Tags'");
    expect_refusal(*state, "{tenon: 1, schema: shop.yaml, rules: [{unique: /*}]}", "", "FILE#KEY");
}

static void stubs_follow_the_entries_until_they_are_edited(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "shop.yaml", shop);
    expect_exit(
        box, 0,
        "tenon gen shop.yaml -o out --entry Id && tenon gen shop.yaml -o out --entry Id --entry Tags");
    expect_exit(box, 0, "grep -q shop_tags_check out/shop_hooks.c && echo '/* mine */' >> out/shop_hooks.c");
    expect_exit(box, 0,
                "cp out/shop_hooks.c mine && tenon gen shop.yaml -o out && cmp mine out/shop_hooks.c");
    expect_mention(box->err, "does not define shop_count_check");
    expect_mention(box->out, "void shop_count_check(const int64_t *value");
}

static void commands_run_the_hooks_of_a_module(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "shop.yaml", shop);
    put_file(box, "shop_hooks.c",
             "#include \"shop.h\"\n"
             "void shop_count_check(const int64_t *value, struct tenon_check *check)\n"
             "{ if (*value == 4) TENON_REJECT(check, *value, \"unlucky\", \"expected another\"); }\n"
             "void shop_tags_check(const struct shop_tags *value, struct tenon_check *check) { (void)value; "
             "(void)check; }\n");
    expect_exit(box, 2, "echo 4 | tenon validate 'shop.yaml#Count'");
    expect_mention(box->err, "[hooks-needed]");
    expect_exit(box, 1, "echo 4 | tenon validate 'shop.yaml#Count' --hooks shop_hooks.c");
    expect_mention(box->out, "unlucky");
    expect_exit(box, 1,
                "echo '{\"entry\": \"Count\", \"value\": 4}' | tenon validate shop.yaml --entry Count "
                "--entry Tags --hooks shop_hooks.c");
    expect_mention(box->out, "unlucky");
}

static void commands_take_a_module_of_several_files(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "count.yaml", "{tenon: 1, hooks: till_hooks.c, schema: {type: integer}}");
    put_file(box, "note.yaml", "{type: string}");
    put_file(box, "till_hooks.c",
             "#include \"till.h\"\n"
             "void till_count_check(const int64_t *value, struct tenon_check *check)\n"
             "{ if (*value == 4) TENON_REJECT(check, *value, \"unlucky\", \"expected another\"); }\n"
             "void till_note_check(const struct tenon_string *value, struct tenon_check *check) { "
             "(void)value; (void)check; }\n");
    expect_exit(box, 1,
                "echo '{\"entry\": \"count\", \"value\": 4}' | tenon validate count.yaml --with note.yaml "
                "--name till");
    expect_mention(box->out, "unlucky");
    expect_exit(box, 0, "tenon lint count.yaml --with note.yaml");
    expect_mention(box->out, "note: ");
    expect_exit(
        box, 0,
        "mkdir old && cp count.yaml old && tenon diff old/count.yaml count.yaml --with note.yaml --json");
    expect_mention(box->out, "\"added\"");
    put_file(box, "old/note.yaml", "{type: string, maxLength: 3}");
    expect_exit(box, 1, "tenon diff old/count.yaml count.yaml --with note.yaml");
    expect_exit(box, 2, "tenon diff old/count.yaml count.yaml --with absent.yaml");
}

static void a_payload_for_a_whole_module_names_its_entry(void **state)
{
    static const char *const unclear[] = {"{\"until\": 1}",
                                          "[]",
                                          "{\"entry\": \"lost\", \"value\": 1}",
                                          "{\"name\": \"call\"} 1",
                                          "{\"name\": \"call\", \"name\": \"dim\"}",
                                          "{\"name\": \"call\", \"n\\u0061me\": \"dim\"}"};
    struct sandbox *box = *state;

    put_file(box, "home.yaml", home);
    put_file(box, "calls.jsonl",
             "{\"name\": \"dim\", \"arguments\": {\"until\": {\"hour\": 1}}}\n"
             "{\"id\": \"1\", \"name\": \"dim\", \"arguments\": \"{\\\"until\\\": {\\\"hour\\\": 1}}\"}\n"
             "{\"name\": \"call\"}\n"
             "{\"entry\": \"setAlarm/output\", \"value\": true}\n"
             "{\"name\": \"dim\", \"arguments\": {\"until\": {\"hour\": 99}}}\n"
             "{\"name\": \"setAlarm/output\", \"arguments\": true}\n");
    expect_exit(box, 1, "tenon validate home.yaml calls.jsonl --lines");
    expect_mention(box->out, "/until/hour");
    expect_mention(box->out, "unknown_tool");
    expect_mention(box->out, "4 accepted, 2 rejected");
    for (size_t i = 0; i < COUNT_OF(unclear); i++) {
        put_file(box, "payload.json", unclear[i]);
        expect_exit(box, 2, "tenon validate home.yaml payload.json");
    }
}

static void corpus_test_and_lint_take_a_whole_module(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "shop.yaml", shop);
    expect_exit(box, 0, "tenon corpus shop.yaml > cases && tenon test shop.yaml cases");
    expect_exit(box, 0, "tenon test 'shop.yaml#Count' cases");
    expect_mention(box->out, "cases of other entries");
    expect_exit(box, 1,
                "sed 's/maximum: 9/maximum: 10/' shop.yaml > wider.yaml && tenon test wider.yaml cases");
    expect_exit(box, 2, "grep -v Count shop.yaml > fewer.yaml && tenon test fewer.yaml cases");
    expect_mention(box->err, "unknown entry 'Count'");
    expect_exit(
        box, 0,
        "echo 10 > ten && tenon test 'shop.yaml#Count' cases --add ten && tenon test shop.yaml cases");
    expect_exit(box, 0,
                "tenon lint shop.yaml --json | grep -o "
                "'\"name\":\"unbounded-string\",[^}]*\"entry\":\"[A-Za-z]*' | sed 's/.*\"//'");
    assert_string_equal(box->out, "Id\nTags\n");
}

static void diff_tells_of_entries_that_came_went_or_were_renamed(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "shop.yaml", shop);
    expect_exit(box, 0, "(cat shop.yaml; echo '  New: {}') > more.yaml && tenon diff shop.yaml more.yaml");
    expect_mention(box->out, "New (root): added");
    expect_exit(box, 1, "tenon diff shop.yaml more.yaml --strict");
    expect_exit(box, 1, "tenon diff more.yaml shop.yaml --json");
    expect_mention(box->out, "{\"entry\":\"New\",\"path\":\"\",\"kind\":\"removed\"");
    expect_exit(box, 0, "(cat shop.yaml; echo '  tags: {}') > more.yaml && tenon diff shop.yaml more.yaml");
    expect_mention(box->out, "more_tags is now called more_tags_");
    expect_exit(box, 1, "sed 's/open, //' shop.yaml > less.yaml && tenon diff shop.yaml less.yaml");
    expect_mention(box->out, "Response /state: narrowed");
}

static void expect_clash(struct sandbox *box, const char *first, const char *second)
{
    put_file(box, "both.c", arena_printf(&box->arena, "#include \"%s\"\n#include \"%s\"\n", first, second));
    expect_exit(box, 1, COMPILE "-c both.c");
    expect_mention(box->err, "regenerate one with another --name");
}

static void headers_that_would_define_one_name_give_the_remedy(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "order.yaml",
             "{type: object, properties: {item: {enum: [a]}, note_text: {type: string, maxLength: 1}}}");
    put_file(box, "other.yaml", "{type: object, properties: {text: {type: string, maxLength: 2}}}");
    expect_exit(
        box, 0,
        "tenon runtime -o out && tenon gen order.yaml -o out && tenon gen other.yaml -o far --name order && "
        "for name in order_item order_note order_form; do tenon gen other.yaml -o out --name $name || exit; "
        "done");
    expect_clash(box, "order.h", "order_item.h");
    expect_clash(box, "order_item.h", "order.h");
    expect_clash(box, "order.h", "order_note.h");
    expect_clash(box, "order.h", "far/order.h");
    put_file(box, "both.c", "#include \"order.h\"\n#include \"order_form.h\"\n#include \"order.h\"\n");
    expect_exit(box, 0, COMPILE "-c both.c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_named_schema_is_one_type),
        SANDBOX_TEST(a_named_union_stays_itself_beside_null),
        SANDBOX_TEST(a_named_schema_is_one_type_however_it_is_referred_to),
        SANDBOX_TEST(a_base_with_a_discriminator_is_one_type),
        SANDBOX_TEST(equal_schemas_share_steps_that_suit_both_structs),
        SANDBOX_TEST(a_tools_list_gives_typed_calls),
        SANDBOX_TEST(a_program_carries_only_the_entries_that_it_calls),
        SANDBOX_TEST(every_form_of_list_gives_the_same_entry),
        SANDBOX_TEST(slips_in_a_document_are_named),
        SANDBOX_TEST(an_entry_that_cannot_be_built_is_named_and_can_be_left_out),
        SANDBOX_TEST(several_files_share_types_and_keep_their_own_terms),
        SANDBOX_TEST(all_adds_entries_and_changes_no_file_of_the_root),
        SANDBOX_TEST(keys_of_one_spelling_all_stay_and_outrank_paths),
        SANDBOX_TEST(names_are_contested_within_a_reserved_family),
        SANDBOX_TEST(an_anchor_wins_over_a_key),
        SANDBOX_TEST(a_contract_gives_its_limits_to_every_entry),
        SANDBOX_TEST(stubs_follow_the_entries_until_they_are_edited),
        SANDBOX_TEST(commands_run_the_hooks_of_a_module),
        SANDBOX_TEST(commands_take_a_module_of_several_files),
        SANDBOX_TEST(a_payload_for_a_whole_module_names_its_entry),
        SANDBOX_TEST(corpus_test_and_lint_take_a_whole_module),
        SANDBOX_TEST(diff_tells_of_entries_that_came_went_or_were_renamed),
        SANDBOX_TEST(headers_that_would_define_one_name_give_the_remedy),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
