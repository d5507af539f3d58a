tenon: 1
name: order
schema: {type: object, properties: {count: {type: integer}}}
rules:
  - {hook: validate, at: /count}
