{type: object, properties: {role: {type: string}}}
