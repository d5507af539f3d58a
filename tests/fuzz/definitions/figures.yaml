# Each way in which a parser reads a number. tests/fuzz/numbers.c restates the bounds.
type: object
properties:
  real: {type: number}
  bounded: {type: number, exclusiveMinimum: 0.1, maximum: 1000}
  whole: {type: integer}
  natural: {type: integer, format: uint64}
