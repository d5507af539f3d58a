# Every kind of place that a hook can blame.
tenon: 1
name: blame
schema:
  type: object
  required: [first]
  properties:
    first: {type: integer, maximum: 9}
    note: {type: [string, "null"]}
    shapes: {type: array, items: {$ref: "#/$defs/shape"}}
    counts: {type: object, additionalProperties: {type: integer}}
    next: {$ref: "#"}
    source: {type: string}
  $defs:
    shape: {anyOf: [{$ref: "#/$defs/circle"}, {type: string}]}
    circle: {type: object, required: [radius, filled], properties: {radius: {type: number}, filled: {type: boolean}}}
rules:
  - {cites: /source}
  - {hook: radius, at: /shapes/*/radius}
  - {unique: /counts/*}
