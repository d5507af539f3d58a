/* OpenAPI's three ways to write inheritance. */
#include "support/sandbox.h"
#include "support/test.h"

#define API "openapi: 3.0.3\ncomponents:\n schemas:\n"
#define REF(name) "{$ref: '#/components/schemas/" name "'}"
#define HAS(key) "type: object, required: [" key "], properties: {" key ": {type: integer}}"
#define TAGGED "type: object, required: [kind], properties: {kind: {type: string}}"
#define HEIR(name, parent, key) "  " name ": {allOf: [" REF(parent) ", {" HAS(key) "}]}\n"
#define HEIRS HEIR("Cat", "Pet", "lives") HEIR("Dog", "Pet", "tricks") HEIR("Puppy", "Dog", "weeks")
#define PUPPY(kind) "{\"kind\":\"" kind "\",\"tricks\":1,\"weeks\":1}"
#define DOG(kind) "{\"kind\":\"" kind "\",\"tricks\":1}"
#define CAT(kind) "{\"kind\":\"" kind "\",\"lives\":9}"

static void expect_choice(struct sandbox *box, const char *name, const char *accepted, const char *rejected)
{
    static const char command[] = "echo '%s' | tenon validate 'api.yaml#/components/schemas/%s'";

    expect_exit(box, 0, arena_printf(&box->arena, command, accepted, name));
    expect_exit(box, 1, arena_printf(&box->arena, command, rejected, name));
}

static void a_base_is_a_union_of_its_heirs(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "api.yaml",
             API "  Pet: {" TAGGED ", discriminator: {propertyName: kind}}\n" HEIRS
                 "  Home: {type: object, properties: {pet: {allOf: [" REF(
                     "Pet") "], nullable: true}}}\n"
                            "  Either: {oneOf: [" REF("Dog") ", " REF("Puppy") "]}\n");
    expect_choice(box, "Pet", CAT("Cat"), CAT("Dog"));
    expect_choice(box, "Pet", PUPPY("Puppy"), PUPPY("Dog"));
    expect_choice(box, "Pet", "{\"kind\":\"Pet\"}", "{\"kind\":\"Fish\"}");
    expect_choice(box, "Cat", CAT("Cat"), CAT("Dog"));
    expect_choice(box, "Dog", PUPPY("Puppy"), CAT("Cat"));
    expect_choice(box, "Either", PUPPY("Puppy"), DOG("Puppy"));
    expect_choice(box, "Home", "{\"pet\":" DOG("Dog") "}", "{\"pet\":" DOG("Cat") "}");
    expect_exit(box, 0,
                "tenon gen 'api.yaml#/components/schemas/Pet' -o out --name pet && "
                "grep 'struct pet_cat {' out/pet.h && grep 'struct pet_puppy {' out/pet.h");
}

static void a_mapping_gives_the_values(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "api.yaml",
             API "  Pet: {" TAGGED ", discriminator: {propertyName: kind, mapping: "
                 "{cat: Cat, tom: '#/components/schemas/Cat', dog: Dog}}}\n" HEIRS);
    expect_choice(box, "Pet", CAT("cat"), CAT("Cat"));
    expect_choice(box, "Pet", CAT("tom"), "{\"kind\":\"Pet\"}");
    expect_choice(box, "Pet", PUPPY("Puppy"), PUPPY("dog"));
}

static void an_enum_may_respell_the_names(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "api.yaml",
             API "  Pet: {properties: {kind: {enum: [CAT, DOG, PUPPY]}}, discriminator: kind}\n" HEIRS);
    expect_choice(box, "Pet", CAT("CAT"), CAT("DOG"));
    put_file(box, "api.yaml", API "  Pet: {properties: {kind: {enum: [a, b]}}, discriminator: kind}\n" HEIRS);
    expect_exit(box, 2, "tenon lint 'api.yaml#/components/schemas/Pet'");
    expect_mention(box->err, "[unmapped-schema]");
}

static void an_heir_may_have_a_tag_of_its_own(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "api.yaml",
             API "  Pet: {" TAGGED ", discriminator: {propertyName: kind, mapping: {dog: Dog}}}\n"
                 "  Dog: {allOf: [" REF("Pet") "], discriminator: {propertyName: age}}\n" HEIR("Puppy", "Dog",
                                                                                               "weeks"));
    expect_choice(box, "Pet", "{\"kind\":\"dog\",\"age\":\"Puppy\",\"weeks\":1}",
                  "{\"kind\":\"Puppy\",\"age\":\"Puppy\",\"weeks\":1}");
}

static void the_tag_chooses_a_branch(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "api.yaml",
             API "  Cat: {type: object, properties: {kind: {type: string}, lives: {type: integer}}}\n"
                 "  Dog: {type: object, properties: {tricks: {type: integer}}}\n"
                 "  Pet: {oneOf: [" REF("Cat") ", " REF("Dog") "], discriminator: {propertyName: kind, "
                                                               "mapping: {cat: '#/moved/Cat'}}}\n");
    expect_choice(box, "Pet", CAT("cat"), CAT("Dog"));
    expect_choice(box, "Pet", DOG("Dog"), "{\"tricks\":1}");
    expect_choice(box, "Cat", CAT("any"), DOG("Dog"));
}

static void a_parent_may_list_its_heirs(void **state)
{
    struct sandbox *box = *state;

    put_file(
        box, "api.yaml",
        API "  Pet: {type: object, properties: {kind: {type: string}, mate: " REF(
            "Pet") "}, "
                   "oneOf: [" REF("Cat") ", " REF("Dog") "], discriminator: {propertyName: kind}}\n" HEIRS);
    expect_choice(box, "Pet", CAT("Cat"), CAT("Dog"));
    expect_choice(box, "Pet", PUPPY("Puppy"), "{\"kind\":\"Pet\"}");
    expect_choice(box, "Cat", "{\"kind\":\"Cat\",\"lives\":9,\"mate\":" DOG("Dog") "}",
                  "{\"kind\":\"Cat\",\"lives\":9,\"mate\":" DOG("Cat") "}");
}

static void heirs_may_have_files_of_their_own(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "api.yaml", API "  Pet: {$ref: pet.yaml}\n  Cat: {$ref: cat.yaml}\n");
    put_file(box, "pet.yaml",
             "{" TAGGED ", discriminator: {propertyName: kind, mapping: {cat: cat.yaml, dog: ./dog.yaml}}}");
    put_file(box, "cat.yaml", "allOf: [{$ref: pet.yaml}, {" HAS("lives") "}]");
    put_file(box, "dog.yaml", "allOf: [{$ref: pet.yaml}, {" HAS("tricks") "}]");
    expect_choice(box, "Pet", DOG("dog"), DOG("cat"));
    expect_choice(box, "Cat", CAT("cat"), CAT("dog"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_base_is_a_union_of_its_heirs),    SANDBOX_TEST(a_mapping_gives_the_values),
        SANDBOX_TEST(an_enum_may_respell_the_names),     SANDBOX_TEST(an_heir_may_have_a_tag_of_its_own),
        SANDBOX_TEST(the_tag_chooses_a_branch),          SANDBOX_TEST(a_parent_may_list_its_heirs),
        SANDBOX_TEST(heirs_may_have_files_of_their_own),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
