tenon: 1
name: ticket

schema:
  type: object
  required: [title, hours, tags]
  properties:
    title: {type: string, maxLength: 20, description: "A \"short\" line, é and / too."}
    hours: {type: integer, minimum: 1, maximum: 18446744073709551615}
    tags: {type: array, maxItems: 3, items: {type: string, maxLength: 8}}
    rate: {type: number, minimum: 0.01}
