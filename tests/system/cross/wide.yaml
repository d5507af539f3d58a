# What a host's word size, byte order, signedness of char or floating point could leak into generated files.
tenon: 1
limits: {max_output_bytes: 1073741824, max_depth: 1024}
schema:
  type: object
  properties:
    least: {type: integer, minimum: -9223372036854775808, default: -9223372036854775807}
    most: {type: integer, minimum: 4294967296, maximum: 18446744073709551615, default: 18446744073709551614}
    byte: {type: integer, format: int8, default: -2}
    half: {type: integer, format: uint16, default: 258}
    word: {type: integer, format: int32, enum: [-70000, 1, 70000], default: -70000}
    tiny: {type: number, exclusiveMinimum: 4.9e-324, maximum: 1.7976931348623157e308, default: 0.1}
    cents: {type: number, multipleOf: 0.01, maximum: 99999999999.99}
    long: {type: string, maxLength: 5000000000}
    many: {type: array, maxItems: 4294967297, items: {type: boolean}, default: [true, false]}
    roomy: {type: object, maxProperties: 4294967296, additionalProperties: {type: integer}, default: {a: 1}}
    größe: {enum: [é, z, 名, Z, "😂"], default: 名}
    word_like: {type: string, pattern: "^\\p{L}[é-ü]{2,4}$"}
    choice:
      default: {kind: é, n: 7}
      oneOf:
        - {type: object, required: [kind], properties: {kind: {const: z}, flag: {type: boolean}}}
        - {type: object, required: [kind], properties: {kind: {const: é}, n: {type: integer}}}
    pair: {type: array, prefixItems: [{type: boolean}, {type: [number, "null"]}], default: [true, 2.5]}
    next: {$ref: "#"}
