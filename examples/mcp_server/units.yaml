# A tools list in MCP's form. It could as well be the JSON that another server gave for tools/list.
tools:
  - name: convert_length
    description: Convert a length from one unit to another.
    inputSchema:
      type: object
      required: [value, from, to]
      properties:
        value: {type: number, minimum: 0}
        from: {$ref: "#/$defs/unit"}
        to: {$ref: "#/$defs/unit"}
      $defs:
        unit: {type: string, enum: [metre, foot, mile]}
    outputSchema:
      type: object
      required: [value]
      properties:
        value: {type: number}

  - name: summarize
    description: Give the count, mean and range of some readings.
    inputSchema:
      type: object
      required: [readings]
      properties:
        readings: {type: array, items: {type: number}, minItems: 1, maxItems: 1000}
    outputSchema:
      type: object
      required: [count, mean, least, most]
      properties:
        count: {type: integer}
        mean: {type: number}
        least: {type: number}
        most: {type: number}
