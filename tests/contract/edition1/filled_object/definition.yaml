{type: object, additionalProperties: false}
