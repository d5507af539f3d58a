#include "schemas.h"

#include <string.h>

enum {
    DEEPEST = 3
};

/* In a template ' stands for ", and @ with a letter for something that draw_part draws. */
static const char *const leaves[] = {"'type':@t",
                                     "'type':[@t,'null']",
                                     "'type':['string','integer','array']",
                                     "'const':@v",
                                     "'enum':[@v,@v,@k]",
                                     "'enum':[@k,@k]",
                                     "'type':'string','minLength':@c",
                                     "'type':'string','maxLength':@c",
                                     "'type':'string','pattern':@p",
                                     "'type':'string','format':@f",
                                     "'type':'integer','format':@i",
                                     "'type':'integer','minimum':@n,'maximum':@n",
                                     "'type':'number','exclusiveMinimum':@n",
                                     "'type':'number','multipleOf':@d,'maximum':@n",
                                     "'type':'integer','multipleOf':@d,'exclusiveMaximum':@n",
                                     "'type':'boolean'",
                                     "'$ref':@r",
                                     "'type':@t,'nullable':true"};

static const char *const holders[] = {
    "'type':'object','properties':{'a':@s,'b':@s},'required':['a']",
    "'type':'object','properties':{'a':@s,@o:@s},'required':[@k]",
    "'type':'object','properties':{@o:@s},'additionalProperties':@s",
    "'type':'object','additionalProperties':@s,'maxProperties':@c",
    "'type':'object','patternProperties':{@p:@s},'minProperties':@c",
    "'properties':{'a':@s},'patternProperties':{'^a':@s,'b$':@s},'additionalProperties':false",
    "'properties':{'b':@s}",
    "'type':'array','items':@s",
    "'type':'array','items':@s,'maxItems':@c,'uniqueItems':true",
    "'type':'array','prefixItems':[@s,@s],'minItems':@c,'items':@s",
    "'type':'array','items':[@s],'additionalItems':false",
    "'anyOf':[@s,@s]",
    "'anyOf':[@s,{'type':'null'}]",
    "'oneOf':[@s,@s,@s]",
    "'allOf':[@s,@s]",
    ("'oneOf':[{'type':'object','properties':{'kind':{'const':'a'},'a':@s},'required':['kind']},"
     "{'type':'object','properties':{'b':@s,'kind':{'enum':['b',@o]}},'required':['kind','b']}]")};

static const char *const extras[] = {"'default':@v",
                                     "'default':@v",
                                     "'title':@k",
                                     "'description':@o",
                                     "'c_name':@k",
                                     "'not':@s",
                                     "'if':@s,'then':@s,'else':@s",
                                     "'contains':@s,'minContains':@c",
                                     "'propertyNames':@s",
                                     "'dependentRequired':{'a':[@k]}",
                                     "'dependentSchemas':{'b':@s}",
                                     "'unevaluatedProperties':@s",
                                     "'unevaluatedItems':@s",
                                     "'discriminator':{'propertyName':'kind'}",
                                     "'examples':[@v]"};

static const char *const rules[] = {"{'unique':@w}",
                                    "{'each':@w,'in':@w}",
                                    "{'not_all_empty':[@w,@w]}",
                                    "{'allowed':@w,'setting':'levels'}",
                                    "{'max_items':@w,'setting':'most'}",
                                    "{'cites':@w}",
                                    "{'hook':'h','at':@w}",
                                    "{'unique':'/b/*/a','code':'c'}"};

static const char *const terms[] = {"'limits':{'max_depth':3}",
                                    "'limits':{'max_text_bytes':3}",
                                    "'limits':{'max_output_bytes':40}",
                                    "'control_characters':'reject'",
                                    "'routes':['openai-chat']",
                                    "'contract':@o",
                                    "'rules':[@u]",
                                    "'rules':[@u]",
                                    "'rules':[@u,@u]",
                                    "'overrides':{@w:{@x}}",
                                    "'overrides':{@w:{'maxLength':@c}}"};

static const char *const definitions[] = {
    "{@h,'$defs':{'x':@s,'y':{@h}}}", "{@h,@x,'$defs':{'x':{@h},'y':@s}}",
    ("{'tenon':1,@e,'schema':{'type':'object','properties':{'a':@s,'b':{'type':'array','items':@s}},"
     "'$defs':{'x':@s,'y':@s}}}")};

static const char *draw_word(uint64_t *random, char letter)
{
    static const struct {
        char letter;
        const char *words[24];
    } lists[] = {
        {'t', {"'string'", "'integer'", "'number'", "'boolean'", "'object'", "'array'"}},
        {'k', {"'a'", "'a'", "'b'", "'b'", "'kind'", "@o"}},
        {'o', {"''",      "'A'",          "'has_a'", "'a_is_null'", "'int'",   "'class'",     "'errno'",
               "'value'", "'key'",        "'items'", "'entries'",   "'tag'",   "'*/?\?/'",    "'é😀'",
               "'a/~b'",  "'\\'\\\\\\n'", "'1'",     "'NULL'",      "'parse'", "'%s\\u202e'", "'*'"}},
        {'v',
         {"null", "true", "@n", "@c", "@k", "@k", "[]", "{}", "[@c,@k]", "{'a':@c}", "{'a':@k,'b':[null]}"}},
        {'c', {"0", "1", "1", "2", "2", "3", "5", "70"}},
        {'n',
         {"0", "1", "-1", "2", "0.1", "2.5", "255", "-129", "1e-400", "1e30", "-1e400", "9007199254740993",
          "-9223372036854775808", "18446744073709551615"}},
        {'d', {"1", "2", "3", "0.5", "0.01", "1e20"}},
        {'p', {"'^a'", "'b$'", "'^[a-c]{2,3}$'", "'^(?!a)\\\\w*$'", "'é|\\\\s'", "''", "'^$'"}},
        {'f', {"'date'", "'date-time'", "'email'", "'uuid'", "'uri'", "'ipv4'", "'hostname'"}},
        {'i', {"'uint8'", "'int8'", "'int32'", "'uint64'"}},
        {'r', {"'#/$defs/x'", "'#/$defs/x'", "'#/$defs/y'", "'#/$defs/y'", "'#'", "'figures.yaml'"}},
        {'w', {"''", "'/a'", "'/a'", "'/b'", "'/b/*'", "'/b/*'", "'/a/*'", "'/*'"}},
    };
    size_t list = 0, count = 0;

    while (lists[list].letter != letter)
        list++;
    while (lists[list].words[count])
        count++;
    return lists[list].words[random_below(random, count)];
}

static const char *draw_schema_template(uint64_t *random, int depth)
{
    bool holds = depth < DEEPEST && one_in(random, 1 + (size_t)depth);

    if (one_in(random, 16))
        return one_in(random, 2) ? "{}" : "false";
    if (depth <= DEEPEST && one_in(random, 3))
        return one_in(random, 4) ? "{@x}" : holds ? "{@x,@h}" : "{@x,@l}";
    return holds ? "{@h}" : "{@l}";
}

static const char *draw_part(uint64_t *random, char letter, int depth)
{
    switch (letter) {
    case 's':
        return draw_schema_template(random, depth);
    case 'l':
        return PICK(random, leaves);
    case 'h':
        return PICK(random, holders);
    case 'x':
        return PICK(random, extras);
    case 'u':
        return PICK(random, rules);
    case 'e':
        return PICK(random, terms);
    default:
        return draw_word(random, letter);
    }
}

static void expand(struct text *json, uint64_t *random, const char *template, int depth)
{
    for (const char *at = template; *at; at++) {
        if (*at == '@') {
            int inner = depth + (*++at == 's');

            expand(json, random, draw_part(random, *at, inner), inner);
        } else {
            text_append(json, *at == '\'' ? "\"" : at, 1);
        }
    }
}

static const char *expanded(struct arena *arena, uint64_t *random, const char *template)
{
    struct text json = text_new(arena);

    expand(&json, random, template, 0);
    return json.data;
}

const char *draw_definition(struct arena *arena, uint64_t *random)
{
    return expanded(arena, random, PICK(random, definitions));
}

const char *draw_schema(struct arena *arena, uint64_t *random)
{
    return expanded(arena, random, one_in(random, 2) ? "{@x}" : one_in(random, 2) ? "{@l}" : "@s");
}
