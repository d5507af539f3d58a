# A record with more members than a word has bits.
type: object
required: [
  a1, a2, a3, a4, a5, a6, a7, a8, b1, b2, b3, b4, b5, b6, b7, b8, c1, c2, c3, c4, c5, c6,
  c7, c8, d1, d2, d3, d4, d5, d6, d7, d8, e1, e2, e3, e4, e5, e6, e7, e8, f1, f2, f3, f4,
  f5, f6, f7, f8, g1, g2, g3, g4, g5, g6, g7, g8, h1, h2, h3, h4, h5, h6, h7, h8, i1, i2]
properties: {
  a1: &b {type: boolean}, a2: *b, a3: *b, a4: *b, a5: *b, a6: *b, a7: *b, a8: *b, b1: *b, b2: *b, b3: *b,
  b4: *b, b5: *b, b6: *b, b7: *b, b8: *b, c1: *b, c2: *b, c3: *b, c4: *b, c5: *b, c6: *b,
  c7: *b, c8: *b, d1: *b, d2: *b, d3: *b, d4: *b, d5: *b, d6: *b, d7: *b, d8: *b, e1: *b,
  e2: *b, e3: *b, e4: *b, e5: *b, e6: *b, e7: *b, e8: *b, f1: *b, f2: *b, f3: *b, f4: *b,
  f5: *b, f6: *b, f7: *b, f8: *b, g1: *b, g2: *b, g3: *b, g4: *b, g5: *b, g6: *b, g7: *b,
  g8: *b, h1: *b, h2: *b, h3: *b, h4: *b, h5: *b, h6: *b, h7: *b, h8: *b, i1: *b, i2: *b,
  note: {type: string}, unit: {type: string, default: m}, sizes: {type: array, items: {type: integer, format: int8}}}
