tenon: 1
name: read_clock

schema: {type: object, properties: {}, additionalProperties: false}
