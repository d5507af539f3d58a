# Stored generations must open in every later release: only ever add optional members.
# Members are sorted, so that what is written is in RFC 8785 form already. Words and lengths are left to
# the envelope stage, so that an unsound generation still gets a receipt.
tenon: 1
name: tenon_generation_record
limits: {max_output_bytes: 1073741824}

schema:
  description: A provider's response, made uniform.
  type: object
  required: [schema_version]
  properties:
    call:
      description: The payload is the arguments of this call, which another generation lists.
      type: object
      required: [id, name, response_sha256]
      properties:
        id: {type: string}
        name: {type: string}
        response_sha256: {type: string}
    calls:
      description: Of the caller's tools. Only those of a response that ended in stop or no_output may be used.
      type: array
      items:
        type: object
        required: [arguments, id, name]
        properties:
          arguments: {$ref: "#/$defs/text"}
          arguments_hex: {$ref: "#/$defs/hex"}
          id: {type: string}
          name: {type: string}
    capabilities: {type: array, items: {type: string}, description: What the request took for granted.}
    contract_sha256: {$ref: "#/$defs/text"}
    decoder_schema_sha256: {$ref: "#/$defs/text"}
    decoding_mode: {$ref: "#/$defs/text"}
    finish_reason: {$ref: "#/$defs/text"}
    grammar:
      type: [object, "null"]
      properties:
        compiler: {$ref: "#/$defs/text"}
        options: {$ref: "#/$defs/text"}
        tokenizer: {$ref: "#/$defs/text"}
    merge:
      description: The payload is an earlier generation's, with its violations mended from this reply.
      type: object
      required: [base_sha256, reply]
      properties:
        base_sha256: {type: string}
        reply: {type: string}
    model_release: {$ref: "#/$defs/text"}
    payload: {$ref: "#/$defs/text"}
    payload_hex: {$ref: "#/$defs/hex"}
    provider_request_id: {$ref: "#/$defs/text"}
    provider_status:
      type: [object, "null"]
      properties:
        http_status: {type: [integer, "null"], minimum: 0, maximum: 4294967295}
        message: {$ref: "#/$defs/text"}
        reason: {$ref: "#/$defs/text"}
    reasoning_stripped: {type: boolean, description: A leading think block was taken off the payload.}
    refusal: {$ref: "#/$defs/text"}
    route: {$ref: "#/$defs/text"}
    schema_version: {type: integer, const: 1}
    usage:
      type: [object, "null"]
      required: [input_tokens, output_tokens]
      properties:
        cached_tokens: {$ref: "#/$defs/count"}
        input_tokens: {$ref: "#/$defs/count"}
        output_tokens: {$ref: "#/$defs/count"}
        reasoning_tokens: {$ref: "#/$defs/count"}
    vocabulary_sha256: {type: string, description: Of the tokens that were masked.}
  $defs:
    text: {type: [string, "null"]}
    hex:
      description: In place of bytes that hold NUL or are not UTF-8.
      type: [string, "null"]
      pattern: "^([0-9a-f][0-9a-f])*$"
    count: {type: integer, minimum: 0, maximum: 9007199254740991}
