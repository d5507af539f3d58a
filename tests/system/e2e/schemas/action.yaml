# A tagged union at the root, and a format.
oneOf:
  - type: object
    required: [do, on]
    properties:
      do: {const: remind}
      on: {type: string, format: date}
  - type: object
    required: [do, celsius]
    properties:
      do: {const: heat}
      celsius: {type: number}
