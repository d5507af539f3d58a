# Stored contracts must open in every later release: only ever add optional members.
# Members are sorted, so that what is written is in RFC 8785 form already.
tenon: 1
name: tenon_contract_record
limits: {max_output_bytes: 1073741824}

schema:
  description: The terms on which one request's answer is judged.
  type: object
  required:
    - contract_id
    - evidence
    - evidence_manifest_sha256
    - json_schema_sha256
    - max_output_bytes
    - route_schema_sha256
    - rules_sha256
    - schema_version
    - validator_release
  properties:
    behavior_sha256: {anyOf: [{$ref: "#/$defs/digest"}, {type: "null"}]}
    contract_id: {type: string}
    evidence: {type: array, items: {$ref: "#/$defs/source"}}
    evidence_manifest_sha256: {$ref: "#/$defs/digest"}
    grammar_sha256: {anyOf: [{$ref: "#/$defs/digest"}, {type: "null"}]}
    json_schema_sha256: {$ref: "#/$defs/digest"}
    max_output_bytes: {$ref: "#/$defs/bytes"}
    max_text_bytes: {anyOf: [{$ref: "#/$defs/bytes"}, {type: "null"}]}
    require_strict_decoding: {type: boolean, default: true}
    route_schema_sha256: {type: object, additionalProperties: {$ref: "#/$defs/digest"}}
    rules_sha256: {$ref: "#/$defs/digest"}
    schema_version: {type: integer, const: 1}
    settings: {type: object, additionalProperties: {$ref: "#/$defs/setting"}}
    strip_markdown_fence: {type: boolean, default: false}
    validator_release: {type: string}
  $defs:
    digest: {type: string, pattern: "^[0-9a-f]*$", minLength: 64, maxLength: 64}
    bytes: {type: integer, minimum: 1, maximum: 4294967295}
    source:
      type: object
      required: [id, sha256]
      properties:
        id: {type: string, minLength: 1}
        locators: {type: array, items: {type: string, minLength: 1}}
        sha256: {$ref: "#/$defs/digest"}
    setting:
      anyOf:
        - {type: integer, minimum: 0, maximum: 4294967295}
        - {type: array, items: {$ref: "#/$defs/scalar"}}
    scalar:
      description: RFC 8785 keeps integers exact only in this range.
      type: [string, integer, boolean]
      minimum: -9007199254740991
      maximum: 9007199254740991

rules:
  - {unique: /evidence/*/id, code: duplicate_evidence_id}
