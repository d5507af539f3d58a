# Every shape of C type, with defaults of each, and text that must not become code.
description: "Ends */ a comment /* ??/\n \\\n \u202e \0 and goes on"
type: object
properties:
  errno: {type: integer, default: -9223372036854775808}
  stdout: {type: string, default: "??/ \"quoted\" \\ \u00e9"}
  unix: {type: number, default: 1e20}
  major: {type: integer, format: uint64, default: 18446744073709551615}
  int64_t: {type: integer, format: int8, default: -3}
  I: {type: boolean, default: true}
  ODD_GENERATED_H: {type: "null"}
  never: false
  "nul\0key": {type: string}
  op: {enum: ["<=", "*/", "", "??)"], default: "*/"}
  maybe: {type: [string, "null"], default: given}
  raw: {default: {a: [1, 2.50]}}
  pair:
    type: array
    prefixItems: [{title: Label, type: string}, {type: [integer, "null"]}]
    items: {type: number}
    default: [left, null, 0.5, -0.0]
  holes: {type: array, items: {type: [string, "null"]}, default: [a, null]}
  counts: {type: object, additionalProperties: {type: integer}, default: {bolt: 120, "": 1}}
  mixed:
    type: object
    properties: {known: {type: string}, either: {$ref: "#/$defs/shape"}, level: {enum: [low]}}
    patternProperties: {"^n": {type: integer}, "^s": {type: [string, "null"]}}
    default: {n1: 1, s1: null}
  shape: {$ref: "#/$defs/shape", default: {kind: circle, radius: 2}}
  tree: {$ref: "#/$defs/node", default: {next: {label: inner}}}
  forest: {$ref: "#/$defs/forest", default: {a: {b: {}}}}
  empty: {type: object, properties: {x: false}, additionalProperties: false, default: {}}
  odd: {type: integer, not: {multipleOf: 2}}
$defs:
  shape:
    oneOf:
      - {type: object, required: [kind], properties: {kind: {const: circle}, radius: {type: number, exclusiveMinimum: -1}}}
      - {type: object, required: [kind], properties: {kind: {const: tag}}}
  node:
    type: object
    properties: {label: {type: string, maxLength: 9, default: unnamed}, next: {$ref: "#/$defs/node", default: {}}}
  forest: {type: object, additionalProperties: {$ref: "#/$defs/forest"}}
