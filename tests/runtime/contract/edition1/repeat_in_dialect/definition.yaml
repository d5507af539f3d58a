{type: object, properties: {count: {type: integer}, note: {type: string}}}
