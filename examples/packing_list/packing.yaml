tenon: 1
name: packing

schema:
  type: object
  required: [items]
  properties:
    items:
      type: array
      minItems: 3
      maxItems: 6
      items:
        type: object
        required: [name, count]
        properties:
          name: {type: string, minLength: 1, maxLength: 30}
          count: {type: integer, minimum: 1, maximum: 20}
