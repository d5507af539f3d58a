# Stored receipts must open in every later release: only ever add optional members.
# Members are sorted, so that what is written is in RFC 8785 form already.
tenon: 1
name: tenon_receipt_record
limits: {max_output_bytes: 1073741824}

schema:
  description: The verdict on one generation under one contract.
  type: object
  required:
    - contract_sha256
    - evidence_manifest_sha256
    - fence_stripped
    - generation_sha256
    - hooks_ran
    - hooks_release
    - more_violations
    - outcome
    - payload_sha256
    - refusal
    - schema_only
    - schema_version
    - validator_release
    - violations
  properties:
    contract_sha256: {type: string}
    edition: {type: integer, minimum: 1, maximum: 4294967295, default: 1}
    evidence_manifest_sha256: {type: string}
    fence_stripped: {type: boolean}
    generation_sha256: {type: string}
    hooks_ran: {type: boolean}
    hooks_release: {type: [string, "null"]}
    merged: {type: boolean, description: The payload was put together from an answer and its repair.}
    more_violations: {type: boolean}
    outcome: {type: string}
    payload_sha256: {type: [string, "null"]}
    refusal: {type: [string, "null"]}
    schema_only: {type: boolean, description: "Rules, hooks and evidence were left out."}
    schema_version: {type: integer, const: 1}
    signature: {$ref: "#/$defs/signature"}
    validator_release: {type: string}
    violations: {type: array, items: {$ref: "#/$defs/violation"}}
  $defs:
    signature:
      description: Over the RFC 8785 form of the receipt without this member. Key and value are in hex.
      type: object
      required: [algorithm, public_key, value]
      properties:
        algorithm: {type: string}
        public_key: {type: string}
        value: {type: string}
    violation:
      type: object
      required: [code, keyword, message, path, stage]
      properties:
        code: {type: string}
        keyword: {type: string}
        message: {type: string}
        path: {type: string}
        stage: {type: string}
