tenon: 1
name: parcel
schema:
  type: object
  required: [kind, version, label, tags]
  properties:
    kind: {const: parcel}
    version: {const: 1000000}
    label: {type: string, minLength: 1}
    tags: {type: array, items: {type: string}, maxItems: 3}
    weight: {type: number, minimum: 0}
    note: {type: [string, "null"], default: fragile}
    stock: {type: object, additionalProperties: {type: integer}}
    extra: {}
    inner: {$ref: "#"}
    stops:
      type: array
      items:
        oneOf:
          - {type: object, required: [via, port], properties: {via: {const: sea}, port: {type: string}}}
          - {type: object, required: [via, sealed], properties: {via: {const: air}, sealed: {const: true}}}
  not: {required: [weight, extra]}
rules:
  - {unique: /tags/*, code: repeated_tag}
