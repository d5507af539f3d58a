tenon: 1
name: clip
schema:
  type: object
  required: [start]
  properties:
    start: {type: integer}
rules:
  - {hook: stream_start, at: /start}
