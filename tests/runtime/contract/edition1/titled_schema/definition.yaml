Invoice:
  type: object
  properties:
    total: {type: integer}
