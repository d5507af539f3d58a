# Stored conversations must open in every later release: only ever add optional members.
tenon: 1
name: tenon_conversation
limits: {max_output_bytes: 1073741824}

schema:
  description: What has been said so far, in the same words for every route.
  type: object
  required: [schema_version, turns]
  properties:
    schema_version: {type: integer, const: 1}
    system: {type: string}
    turns: {type: array, items: {$ref: "#/$defs/turn"}}
  $defs:
    turn:
      description: The user's turns that follow each other are sent as one.
      type: object
      required: [role]
      properties:
        role: {enum: [user, assistant]}
        text: {type: string}
        attachment: {$ref: "#/$defs/attachment"}
        calls: {type: array, items: {$ref: "#/$defs/call"}}
        original:
          description: Where the assistant's turn came from.
          type: object
          required: [route]
          properties:
            route: {type: string, description: The arguments of the calls are in its dialect.}
            json:
              type: string
              description: The turn as it came, as JSON objects joined by commas. Only that route is sent it.
    attachment:
      type: object
      required: [media_type, name, base64]
      properties:
        media_type: {type: string, pattern: "^[a-z]+/[a-z0-9.+-]+$"}
        name: {type: string}
        base64: {type: string, pattern: "^[A-Za-z0-9+/]+={0,2}$"}
    call:
      type: object
      required: [id, name, arguments]
      properties:
        id: {type: string}
        name: {type: string}
        arguments: {type: string}
        result: {type: string, description: Absent while the call waits for one.}
        failed: {type: boolean, default: false}
