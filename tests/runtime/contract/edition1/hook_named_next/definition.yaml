tenon: 1
name: order
schema: {type: object, properties: {count: {type: integer}}}
rules:
  - {hook: next, at: /count}
