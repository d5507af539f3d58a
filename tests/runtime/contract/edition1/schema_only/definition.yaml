tenon: 1
name: tags
schema:
  type: object
  required: [tags]
  properties:
    tags: {type: array, items: {type: string}}
rules:
  - {unique: /tags/*, code: repeated_tag}
