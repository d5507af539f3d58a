$ref: '#/$defs/Pet'
$defs:
  Pet:
    type: object
    properties:
      kind: {type: string}
    discriminator: {propertyName: kind}
  Cat:
    allOf: [$ref: '#/$defs/Pet']
