tenon: 1
name: switches
schema:
  type: object
  required: [last]
  properties:
    both: {type: [boolean, "null"]}
    optional: {type: boolean}
    last: {type: boolean}
