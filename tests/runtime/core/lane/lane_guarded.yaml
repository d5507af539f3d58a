# The limits that hold for every value.
tenon: 1
name: lane_guarded
limits: {max_depth: 3, max_text_bytes: 120}
control_characters: reject
schema:
  type: object
  properties:
    text: {type: string}
    kind: {enum: [short, a_much_longer_one]}
    names: {type: object, additionalProperties: {type: string, maxLength: 5}}
    raw: {}
    inner: {$ref: "#"}
