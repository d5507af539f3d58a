$ref: "#/$defs/value"
$defs:
  value:
    anyOf:
      - {type: object, additionalProperties: {$ref: "#/$defs/value"}}
      - {type: array, items: {$ref: "#/$defs/value"}}
      - {type: string}
      - {type: number}
      - {type: boolean}
      - {type: "null"}
