/* The schemas of schemas for drafts 04 to 07, which others refer to by their URLs. */
#include "load/loader.h"

#include <string.h>

/* Each part adds to 'properties'; the last goes on to the rest. The anchors keep the text short. */
static const char SINCE_04[] =
    "properties:\n"
    "  $schema: &text {type: string}\n"
    "  title: *text\n"
    "  description: *text\n"
    "  format: *text\n"
    "  default: {}\n"
    "  not: &schema {$ref: '#'}\n"
    "  allOf: &schemas {$ref: '#/definitions/schemaArray'}\n"
    "  anyOf: *schemas\n"
    "  oneOf: *schemas\n"
    "  items: {anyOf: [*schema, *schemas]}\n"
    "  properties: &named {type: object, additionalProperties: *schema}\n"
    "  definitions: *named\n"
    "  required: &names {$ref: '#/definitions/stringArray'}\n"
    "  dependencies: {type: object, additionalProperties: {anyOf: [*schema, *names]}}\n"
    "  type:\n"
    "    anyOf:\n"
    "    - &type {$ref: '#/definitions/simpleTypes'}\n"
    "    - {type: array, items: *type, minItems: 1, uniqueItems: true}\n"
    "  minimum: &number {type: number}\n"
    "  maximum: *number\n"
    "  minLength: &count {type: integer, minimum: 0}\n"
    "  maxLength: *count\n"
    "  minItems: *count\n"
    "  maxItems: *count\n"
    "  minProperties: *count\n"
    "  maxProperties: *count\n"
    "  multipleOf: {type: number, exclusiveMinimum: 0}\n"
    "  uniqueItems: &flag {type: boolean}\n"
    "  pattern: {type: string, format: regex}\n";

static const char SINCE_06[] = "  $id: &reference {type: string, format: uri-reference}\n"
                               "  $ref: *reference\n"
                               "  examples: {type: array}\n"
                               "  enum: {type: array}\n"
                               "  const: {}\n"
                               "  exclusiveMinimum: *number\n"
                               "  exclusiveMaximum: *number\n"
                               "  additionalItems: *schema\n"
                               "  additionalProperties: *schema\n"
                               "  patternProperties: {<<: *named, propertyNames: {format: regex}}\n"
                               "  contains: *schema\n"
                               "  propertyNames: *schema\n";

static const char SINCE_07[] = "  $comment: *text\n"
                               "  contentEncoding: *text\n"
                               "  contentMediaType: *text\n"
                               "  readOnly: *flag\n"
                               "  writeOnly: *flag\n"
                               "  if: *schema\n"
                               "  then: *schema\n"
                               "  else: *schema\n";

static const char REST_OF_04[] =
    "  id: *text\n"
    "  enum: {type: array, minItems: 1, uniqueItems: true}\n"
    "  exclusiveMinimum: *flag\n"
    "  exclusiveMaximum: *flag\n"
    "  additionalItems: {anyOf: [*flag, *schema]}\n"
    "  additionalProperties: {anyOf: [*flag, *schema]}\n"
    "  patternProperties: *named\n"
    "type: object\n"
    "dependencies: {exclusiveMinimum: [minimum], exclusiveMaximum: [maximum]}\n"
    "definitions:\n"
    "  positiveInteger: *count\n"
    "  positiveIntegerDefault0: *count\n"
    "  stringArray: {type: array, items: *text, minItems: 1, uniqueItems: true}\n";

static const char REST_SINCE_06[] = "type: [object, boolean]\n"
                                    "definitions:\n"
                                    "  nonNegativeInteger: *count\n"
                                    "  nonNegativeIntegerDefault0: *count\n"
                                    "  stringArray: {type: array, items: *text, uniqueItems: true}\n";

/* A schema may say more than its keywords, also where other objects are closed. */
static const char ENDING[] =
    "  schemaArray: {type: array, items: *schema, minItems: 1}\n"
    "  simpleTypes: {enum: [array, boolean, integer, 'null', number, object, string]}\n"
    "additionalProperties: true\n";

const struct source *find_metaschema(struct arena *arena, const char *uri)
{
    static const struct {
        const char *location, *parts[3];
    } drafts[] = {
        {"://json-schema.org/draft-04/schema", {"", "", REST_OF_04}},
        {"://json-schema.org/draft-06/schema", {SINCE_06, "", REST_SINCE_06}},
        {"://json-schema.org/draft-07/schema", {SINCE_06, SINCE_07, REST_SINCE_06}},
    };

    for (size_t i = 0; i < COUNT_OF(drafts); i++) {
        const char *const *parts = drafts[i].parts;

        if (strcmp(uri + strcspn(uri, ":"), drafts[i].location) == 0) {
            struct source *source = NEW(arena, struct source);

            source->path = uri;
            source->text =
                string_of(arena_printf(arena, "%s%s%s%s%s", SINCE_04, parts[0], parts[1], parts[2], ENDING));
            return source;
        }
    }
    return NULL;
}
