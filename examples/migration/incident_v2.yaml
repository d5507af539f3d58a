# Version 2 of ../incident/incident.yaml. A missing root cause is no longer null: it has to give its reason.
tenon: 1
name: incident_v2
contract: incident-assessment
version: 2
routes: [openai-chat, anthropic, gemini, llama-cpp]
limits: {max_output_bytes: 65536}

schema:
  type: object
  required: [schema_version, summary, severity, claims, root_cause, unknowns]
  properties:
    schema_version: {type: integer, minimum: 2, maximum: 2}
    summary: {type: string, minLength: 1, maxLength: 600, description: "What happened, in a few sentences."}
    severity: {enum: [low, medium, high, critical]}
    claims: {type: array, maxItems: 32, items: {$ref: "#/$defs/claim"}}
    root_cause: {anyOf: [{$ref: "#/$defs/established"}, {$ref: "#/$defs/insufficient_evidence"}]}
    unknowns: {type: array, maxItems: 16, items: {$ref: "#/$defs/unknown"}}
  $defs:
    id: {type: string, pattern: "^[A-Za-z0-9._-]+$", maxLength: 64}
    citation:
      type: object
      required: [evidence_id, locator]
      properties:
        evidence_id: {$ref: "#/$defs/id"}
        locator: {type: string, minLength: 1, maxLength: 128}
    claim:
      type: object
      required: [id, kind, statement, confidence_bps, citations]
      properties:
        id: {$ref: "#/$defs/id"}
        kind: {enum: [observation, inference]}
        statement: {type: string, minLength: 1, maxLength: 600}
        confidence_bps: {type: integer, minimum: 0, maximum: 10000, description: "10000 means certain."}
        citations: {type: array, minItems: 1, maxItems: 8, uniqueItems: true, items: {$ref: "#/$defs/citation"}}
    insufficient_evidence:
      type: object
      required: [status, reason]
      properties:
        status: {const: insufficient_evidence}
        reason: {type: string, minLength: 1, maxLength: 600}
    established:
      type: object
      required: [status, statement, claim_ids]
      properties:
        status: {const: established}
        statement: {type: string, minLength: 1, maxLength: 600}
        claim_ids: {type: array, minItems: 1, maxItems: 32, uniqueItems: true, items: {$ref: "#/$defs/id"}}
    unknown:
      type: object
      required: [question, attempted_evidence_ids]
      properties:
        question: {type: string, minLength: 1, maxLength: 300}
        attempted_evidence_ids: {type: array, maxItems: 16, uniqueItems: true, items: {$ref: "#/$defs/id"}}

rules:
  - {not_all_empty: [/claims, /unknowns], code: empty_assessment}
  - {unique: /claims/*/id, code: duplicate_claim_id}
  - {each: /root_cause/claim_ids/*, in: /claims/*/id, code: unknown_claim_id}
  - {allowed: /severity, setting: allowed_severities, code: severity_not_allowed}
  - {max_items: /claims, setting: max_claims, code: too_many_claims}
  - {cites: /claims/*/citations/*, id: evidence_id, locator: locator}
  - {cites: /unknowns/*/attempted_evidence_ids/*}
