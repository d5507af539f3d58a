type: object
properties: {}
