# One of everything that the lane reads itself, and some of what it gives to the engine.
# The root is wide enough to be read by calls; `brief` has the same scalars inline.
type: object
required: [id, ""]
properties:
  id: {type: string, minLength: 2, maxLength: 8}
  "": {type: [boolean, "null"]}
  a_key_that_is_longer_than_three_words: {type: string, default: none}
  a_key_that_is_longer_thaN_three_words: {type: [string, "null"], default: none}
  größe: {type: integer, format: uint8}
  offset: {type: integer, format: int8, default: -3}
  serial: {type: integer}
  huge: {type: integer, format: uint64}
  score: {type: number, minimum: 0, maximum: 1}
  delta: {type: number, exclusiveMinimum: -2.5}
  level: {enum: ["", a, seven_7, eight__8, sixteen_________, seventeen________, seventeeN________]}
  quoted: {enum: ['a"b', c]}
  code: {type: string, pattern: "^[abz]*$", maxLength: 6}
  day: {type: string, format: date}
  raw: {}
  flag: {type: boolean}
  only: {const: one}
  nothing: {type: "null"}
  even: {type: integer, minimum: 0, maximum: 1, not: {const: 1}}
  point: {$ref: "#/$defs/point"}
  origin: {$ref: "#/$defs/point", default: {x: 1, y: 2}}
  box: {type: array, prefixItems: [{type: number}, {$ref: "#/$defs/point"}], minItems: 2, items: false}
  tags: {type: array, items: {type: string, maxLength: 3}, uniqueItems: true, maxItems: 2}
  bytes: {type: array, items: {type: integer, format: uint8, maximum: 9}, uniqueItems: true}
  points: {type: array, items: {anyOf: [{$ref: "#/$defs/point"}, {type: "null"}]}, minItems: 1}
  counts: {type: object, additionalProperties: {type: integer}, maxProperties: 2}
  notes: {type: object, additionalProperties: {type: array, items: {type: string, maxLength: 4}}}
  open: {type: object, properties: {a: {type: boolean}}, additionalProperties: {type: boolean}}
  classes: {type: object, patternProperties: {"^a": {type: boolean}}, additionalProperties: {type: boolean}}
  steps: {type: array, items: {$ref: "#/$defs/step"}}
  tree: {$ref: "#/$defs/tree"}
  brief:
    type: object
    properties:
      a: {type: string, pattern: "^[abz]*$"}
      b: {type: integer, format: int8, default: 1}
      c: {type: [number, "null"], minimum: -1, maximum: 1}
      d: {enum: [one, two]}
      e: {type: boolean}
      f: {type: string, minLength: 2, maxLength: 5}
      g: {type: integer, format: uint64}
      h: {type: string, format: date}
      i: {type: number, minimum: 0}
      j: {type: boolean}
      k: {type: boolean}
      l: {type: boolean}
      a_key_that_is_longer_than_three_words: {type: boolean}
  straight:
    type: object
    required: [prose, mood, cause, total]
    properties:
      first: {type: boolean}
      prose: {type: string, maxLength: 300}
      mood: {enum: [up, down, neither_nor, fifteen________]}
      cause: {anyOf: [{$ref: "#/$defs/point"}, {type: "null"}]}
      total: {type: integer, minimum: 0, maximum: 99}
      by_name: {type: object, additionalProperties: {$ref: "#/$defs/point"}}
      maybe: {$ref: "#/$defs/maybe"}
      maybes: {type: array, items: {$ref: "#/$defs/maybe"}}
      pick:
        oneOf:
          - {type: object, required: [of], properties: {of: {enum: [a, b, c, d, e]}}}
          - {type: object, required: [of], properties: {of: {enum: [f, g, h, i]}, n: {type: integer}}}
  either:
    anyOf:
      - {type: array, items: {type: boolean}}
      - {type: object, additionalProperties: {type: boolean}}
      - {type: string, maxLength: 2}
      - {type: integer, minimum: 0, maximum: 5}
      - {type: number, minimum: 3, maximum: 9}
$defs:
  maybe: {type: [object, "null"], required: ["on"], properties: {"on": {type: boolean}}}
  point:
    type: object
    required: [x, y]
    properties: {x: {type: number}, y: {type: integer}, label: {type: string, maxLength: 4}}
  step:
    oneOf:
      - {type: object, required: [do], properties: {do: {const: stop}}}
      - {type: object, required: [do, to], properties: {do: {enum: [go, run]}, to: {$ref: "#/$defs/point"}}}
      - {type: object, required: [text, do], properties: {text: {type: string}, do: {const: say}}}
  tree:
    type: object
    required: [left]
    properties:
      left: {anyOf: [{$ref: "#/$defs/tree"}, {type: "null"}]}
      right: {$ref: "#/$defs/tree"}
      children: {type: array, items: {$ref: "#/$defs/tree"}, maxItems: 2}
