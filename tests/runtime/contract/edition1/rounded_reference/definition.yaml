tenon: 1
schema:
  type: object
  properties:
    ids: {type: array, items: {type: number}}
    id: {type: number}
rules:
  - {each: /id, in: /ids/*}
