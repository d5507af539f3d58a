type: object
properties:
  code: {type: string, maxlength: 3}
  day: {type: string, format: datetime}
  tags: {type: array, maxLength: 1, then: false}
