$schema: http://json-schema.org/draft-07/schema#
type: object
properties:
  discount: {$ref: '#/definitions/percent', maximum: 20}
definitions:
  percent: {type: integer}
