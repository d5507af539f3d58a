# Stored logs must open in every later release: only ever add optional members.
# contract_sha256 stays last. A writer looks for it at the end of a line to see that the line is whole.
tenon: 1
name: tenon_log_line
limits: {max_output_bytes: 1073741824}

schema:
  description: One attempt to get an answer. The three records replay it; the rest sums them up.
  type: object
  required:
    - schema_version
    - time
    - ask_id
    - attempt
    - contract_id
    - route
    - model
    - finish_reason
    - outcome
    - violations
    - retries
    - timing
    - request_bytes
    - response_bytes
    - payload_bytes
    - generation
    - receipt
    - contract_sha256
  properties:
    schema_version: {type: integer, const: 1}
    time: {type: string, description: "When the attempt ended, in UTC, as RFC 3339 spells it."}
    ask_id: {type: string, description: Shared by an answer and its repairs.}
    attempt: {$ref: "#/$defs/count", description: "1 is the first answer, and each later one a repair."}
    turn: {$ref: "#/$defs/count", description: "Of a conversation with tools, which response this is, from 1."}
    tool: {type: string, description: "The line is about a call of this tool, and about no answer."}
    contract_id: {type: string}
    route: {type: string}
    model: {type: string, description: The id that was asked for.}
    finish_reason: {type: string}
    outcome: {type: string, description: "The receipt's. In edition 1, an accepted answer with the repair_stop lost_content was not used."}
    violations:
      type: array
      items:
        type: object
        required: [stage, path, code]
        properties:
          stage: {type: string}
          path: {type: string}
          code: {type: string}
    repair_stop: {type: string, description: Why this attempt is the last. Absent if a repair follows.}
    retries: {$ref: "#/$defs/count"}
    timing:
      type: object
      required: [call_ns, validation_ns]
      properties:
        call_ns: {$ref: "#/$defs/count", description: With retries and their pauses.}
        validation_ns: {$ref: "#/$defs/count"}
    warm: {type: boolean, description: "When the request was sent, the client had had a response from this model for this definition."}
    request_bytes: {$ref: "#/$defs/count"}
    response_bytes: {$ref: "#/$defs/count"}
    payload_bytes: {$ref: "#/$defs/count"}
    input_tokens: {$ref: "#/$defs/count"}
    output_tokens: {$ref: "#/$defs/count"}
    cached_tokens: {$ref: "#/$defs/count", description: Among the input's.}
    reasoning_tokens: {$ref: "#/$defs/count", description: Among the output's.}
    task:
      description: The line of `tenon ask --lines` that was asked.
      type: object
      required: [id, sha256]
      properties:
        id: {type: string}
        sha256: {type: string, description: Of its prompt and all else that decides its answer.}
        instructions_sha256: {type: string, description: Of the system text and body that all lines share.}
        max_tokens: {$ref: "#/$defs/count"}
    score: {$ref: "#/$defs/score"}
    rescores:
      description: The line is no attempt. Its task expects another value now, so its score replaces an earlier one.
      type: object
      properties:
        earlier: {$ref: "#/$defs/score"}
    contract:
      type: object
      description: A large one is left out if an earlier line of the same file holds it.
    generation: {type: object}
    receipt: {type: object, description: Empty if the answer could not be judged.}
    contract_sha256: {type: string}
  $defs:
    score:
      description: An ask's last answer against the value that was expected.
      type: object
      required: [members]
      properties:
        members:
          type: array
          items: {$ref: "#/$defs/mark"}
        citations:
          description: Counts of distinct ids of evidence.
          type: object
          required: [expected, cited, agreed]
          properties:
            expected: {$ref: "#/$defs/count"}
            cited: {$ref: "#/$defs/count"}
            agreed: {$ref: "#/$defs/count"}
    mark:
      type: object
      required: [path, result]
      properties:
        path: {type: string}
        result: {type: string, description: "right, wrong, abstained or unanswered."}
    count: {type: integer, minimum: 0, maximum: 9007199254740991}
