# Lengths, a pattern, and members that are nullable or optional.
type: object
required: [name, phone, age]
properties:
  name: {type: string, minLength: 1, maxLength: 20}
  phone: {type: string, pattern: '^\d{3}-\d{4}$'}
  age: {type: [integer, "null"], minimum: 0, maximum: 120}
  city: {type: string, maxLength: 12}
