tenon: 1
name: finding
routes: [llama-cpp]

schema:
  type: object
  required: [citations]
  properties:
    citations:
      type: array
      items:
        type: object
        required: [id, locator]
        properties:
          id: {type: string}
          locator: {type: string}

rules:
  - {cites: /citations/*, id: id, locator: locator}
