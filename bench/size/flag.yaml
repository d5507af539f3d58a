type: object
required: [done]
properties:
  done: {type: boolean}
