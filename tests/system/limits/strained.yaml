# A member for each way in which a payload can be large.
tenon: 1
limits: {max_output_bytes: 60000000}
schema:
  type: object
  properties:
    raw: {}
    words: {type: array, items: {type: string}}
    counts: {type: array, items: {type: integer}}
    map: {type: object, additionalProperties: {type: integer}}
    record: {type: object, properties: {a: {type: integer}}}
    set: {type: array, uniqueItems: true}
    pairs:
      type: array
      uniqueItems: true
      items: {type: object, properties: {a: {type: integer}, b: {type: string}}}
    bounded: {type: number, minimum: 0, maximum: 10}
    multiple: {type: number, multipleOf: 0.07}
    listed: {enum: [1, 2.5]}
    whole: {type: integer}
    nested: {type: string, pattern: ^(a+)+$}
    any: {$ref: "#/$defs/any"}
    one: {$ref: "#/$defs/one"}
    ids: {type: array, items: {type: string}}
    references: {type: array, items: {type: string}}
  $defs:
    any:
      anyOf:
        - {type: object, required: [a], properties: {c: {$ref: "#/$defs/any"}, a: {type: integer}}}
        - {type: object, required: [b], properties: {c: {$ref: "#/$defs/any"}, b: {type: integer}}}
        - {type: integer}
    one:
      oneOf:
        - {type: array, maxItems: 1, items: {$ref: "#/$defs/one"}}
        - {type: array, minItems: 2, items: {$ref: "#/$defs/one"}}
        - {type: integer}
rules:
  - {unique: /ids/*}
  - {each: /references/*, in: /ids/*}
