oneOf:
  - {type: array, maxItems: 1, items: {$ref: "#"}}
  - {type: array, minItems: 2, items: {$ref: "#"}}
  - {type: integer}
