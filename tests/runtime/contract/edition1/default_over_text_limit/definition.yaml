type: object
properties:
  note: {type: string, default: nothing}
