tenon: 1
name: lamp

schema:
  type: object
  required: [room, percent]
  properties:
    room: {$ref: "#/$defs/room"}
    percent: {type: integer, minimum: 0, maximum: 100}
    "fade[s]": {type: integer, description: A key that Anthropic refuses in a tool.}
    also: {type: array, items: {$ref: "#/$defs/room"}}
  $defs:
    room:
      type: object
      required: [name]
      properties:
        name: {enum: [hall, attic]}
