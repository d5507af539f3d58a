tenon: 1
name: count
schema: {type: object, properties: {n: {type: integer}}}
