tenon: 1
name: mood

schema:
  type: object
  required: [feeling]
  properties:
    feeling: {enum: [pleased, neutral, annoyed], description: How the writer feels.}
