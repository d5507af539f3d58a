# A root that dialects wrap, and lists of lists.
type: array
items:
  type: [array, string, boolean]
  maxLength: 3
  items: {type: array, items: {type: integer, format: int16}, maxItems: 2}
