{type: object, minProperties: 2, properties: {a: {type: string}}, patternProperties: {^p: {type: integer}}}
