# What only the engine does: trial of unions, assertions, key classes and what is left unevaluated.
type: object
properties:
  trial:
    anyOf:
      - {type: object, required: [a], properties: {a: {type: array, items: {$ref: "#/properties/trial"}}}}
      - {type: object, properties: {a: {type: array, items: {type: string}}, b: {type: number, multipleOf: 0.25}}}
      - {type: array, prefixItems: [{type: string}, {type: boolean}], items: {type: "null"}}
      - {type: array, items: {$ref: "#/properties/trial"}, uniqueItems: true}
      - {enum: [1, 2.5, auto, null]}
  single:
    oneOf:
      - {type: object, properties: {a: {type: integer}}, required: [a]}
      - {type: object, properties: {b: {type: string, maxLength: 3}}, required: [b]}
      - {type: string, pattern: "^a"}
      - {type: string, pattern: "b$"}
  branch:
    type: object
    properties: {kind: {enum: [a, b]}, size: {type: integer, default: 4}, note: {type: [string, "null"]}}
    if: {properties: {kind: {const: a}}}
    then: {required: [size]}
    else: {not: {required: [size, note]}}
    dependentRequired: {note: [kind]}
    dependentSchemas: {size: {properties: {note: {maxLength: 4}}}}
  keyed:
    type: object
    properties: {ab: {type: integer}}
    patternProperties: {"^a": {type: number}, "b$": {type: [integer, string]}}
    additionalProperties: {type: array, items: {}, uniqueItems: true}
    propertyNames: {maxLength: 40}
    maxProperties: 6
  maps: {type: object, additionalProperties: {type: [object, "null"], additionalProperties: {$ref: "#/properties/branch"}}}
  counted: {type: array, items: {}, contains: {type: string, minLength: 1}, minContains: 0, maxContains: 2}
  listed: {enum: [[1, {a: null, b: x}], {}, 1e30, a]}
  guarded:
    not:
      anyOf: [{properties: {a: {type: array}}, required: [a]}, {prefixItems: [{const: 1}], minItems: 1}]
      unevaluatedProperties: {type: string}
      unevaluatedItems: {type: boolean}
  rest:
    type: object
    allOf: [{properties: {a: {type: boolean}}}]
    anyOf: [{properties: {b: {type: integer}}, required: [b]}, {properties: {c: {type: string}}}]
    unevaluatedProperties: false
  texts: {type: array, uniqueItems: true, items: {anyOf: [{type: string, format: email}, {type: string, format: date}]}}
