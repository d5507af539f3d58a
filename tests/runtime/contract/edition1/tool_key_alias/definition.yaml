{type: object, properties: {$limit: {type: integer}}}
