# A list of tools, in MCP's form. Those of OpenAI, Anthropic and Gemini do as well.
tools:
  - name: dim_lamp
    description: Dim the lamp in a room.
    inputSchema:
      type: object
      required: [room, percent]
      properties:
        room: {enum: [hall, kitchen, bedroom]}
        percent: {type: integer, minimum: 0, maximum: 100}
  - name: set_alarm
    description: Set the alarm clock, to wake the user.
    inputSchema:
      type: object
      required: [hour]
      properties:
        hour: {type: integer, minimum: 0, maximum: 23}
        minute: {type: integer, minimum: 0, maximum: 59, default: 0}
  - name: read_temperature
    description: Read the temperature of the house.
    inputSchema: {type: object, properties: {}}
  - name: lock_door
    description: Lock a door.
    inputSchema:
      type: object
      required: [door]
      properties:
        door: {enum: [front, back]}
