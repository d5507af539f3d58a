# What a lamp can be told. Everything is bounded, so the header says how much memory any answer needs.
tenon: 1
name: command
contract: lamp-command
version: 1
limits: {max_output_bytes: 1024}

schema:
  type: object
  required: [action, steps]
  properties:
    action: {enum: [set, fade, blink, stop]}
    scene: {type: string, maxLength: 32, description: "A name to save these steps under."}
    steps:
      type: array
      maxItems: 8
      items:
        title: step
        type: object
        required: [room, level]
        properties:
          room: {type: string, minLength: 1, maxLength: 16}
          level: {type: integer, format: uint8, maximum: 100}
          delay_ms: {type: integer, format: uint16, maximum: 60000, default: 0}
