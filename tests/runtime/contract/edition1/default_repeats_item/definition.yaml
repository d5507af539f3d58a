type: array
uniqueItems: true
items: {type: object, properties: {count: {type: integer, default: 1}}}
