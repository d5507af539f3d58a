# An array at the root. No decoder enforces uniqueItems, so an answer may need repair.
type: array
minItems: 2
maxItems: 3
uniqueItems: true
items: {enum: [red, green, blue, yellow, black]}
