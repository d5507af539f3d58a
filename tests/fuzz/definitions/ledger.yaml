# Every kind of rule, with paths through maps, unions, tuples and defaults.
tenon: 1
name: ledger
limits: {max_depth: 8, max_output_bytes: 4000}
schema:
  type: object
  required: [accounts, moves]
  properties:
    level: {enum: [low, high], default: low}
    accounts: {type: object, additionalProperties: {type: [integer, "null"], minimum: 0, maximum: 3}}
    moves: {type: array, maxItems: 40, items: {$ref: "#/$defs/move"}}
    spans: {type: array, items: {$ref: "#/$defs/span"}, default: [[1, 2]]}
    sources: {type: array, items: {type: string, maxLength: 1}}
    pages:
      type: object
      additionalProperties: {type: object, properties: {text: {type: string}, marks: {type: array, items: {}}}}
  $defs:
    span: {type: array, prefixItems: [{type: number}, {type: number}], minItems: 2, items: false}
    move:
      anyOf:
        - {type: object, required: [do, id], properties: {do: {const: open}, id: {type: string}}}
        - type: object
          required: [do, to]
          properties: {do: {const: pay}, id: {type: string}, to: {type: integer, minimum: 0, maximum: 3}}
        - {type: "null"}
rules:
  - {unique: /moves/*/id}
  - {unique: /spans/*}
  - {each: /moves/*/to, in: /accounts/*}
  - {not_all_empty: [/pages/*/text, /pages/*/marks]}
  - {allowed: /level, setting: levels}
  - {max_items: /accounts, setting: most_accounts}
  - {cites: /sources/*}
  - {hook: is_ordered, at: /spans/*}
