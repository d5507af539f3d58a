# An enum, a boolean and a range.
type: object
required: [mood, stars, recommends]
properties:
  mood: {enum: [happy, neutral, angry]}
  stars: {type: integer, minimum: 1, maximum: 5}
  recommends: {type: boolean}
