# Nested objects by reference. No decoder enforces multipleOf, so an answer may need repair.
type: object
required: [lines]
properties:
  lines: {type: array, minItems: 1, maxItems: 2, items: {$ref: "#/$defs/line"}}
$defs:
  line:
    type: object
    required: [item, count]
    properties:
      item: {enum: [eggs, rolls]}
      count: {type: integer, minimum: 2, maximum: 24, multipleOf: 2}
