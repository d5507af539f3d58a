# A content-safety review. What was seen or heard is kept apart from what policy makes of it, so that a
# conclusion can be checked against its observations, and redone when the policy changes.
tenon: 1
name: safety_review
contract: content-safety-review
version: 1
limits: {max_output_bytes: 65536}
control_characters: reject
hooks: safety_review_hooks.c

schema:
  type: object
  required: [observations, conclusions, escalation]
  properties:
    observations: {type: array, maxItems: 32, items: {$ref: "#/$defs/observation"}}
    conclusions: {type: array, minItems: 1, maxItems: 4, items: {$ref: "#/$defs/conclusion"}}
    escalation: {anyOf: [{$ref: "#/$defs/escalation"}, {type: "null"}]}
  $defs:
    id: {type: string, pattern: "^[A-Za-z0-9._-]+$", maxLength: 64}
    sentence: {type: string, minLength: 1, maxLength: 300}
    confidence: {type: integer, minimum: 0, maximum: 10000, description: "10000 means certain."}
    thousandths: {type: integer, minimum: 0, maximum: 1000, description: "Of the picture's width or height."}
    milliseconds: {type: integer, minimum: 0, maximum: 86400000}
    policy: {enum: [violence, harassment, self_harm, dangerous_goods]}
    box:
      type: object
      required: [left, top, right, bottom]
      properties:
        left: {$ref: "#/$defs/thousandths"}
        top: {$ref: "#/$defs/thousandths"}
        right: {$ref: "#/$defs/thousandths"}
        bottom: {$ref: "#/$defs/thousandths"}
    interval:
      type: object
      required: [start_ms, end_ms]
      properties:
        start_ms: {$ref: "#/$defs/milliseconds"}
        end_ms: {$ref: "#/$defs/milliseconds"}
    image_region:
      type: object
      required: [kind, box]
      properties:
        kind: {const: image_region}
        box: {$ref: "#/$defs/box"}
    audio_interval:
      type: object
      required: [kind, interval]
      properties:
        kind: {const: audio_interval}
        interval: {$ref: "#/$defs/interval"}
    video_range:
      type: object
      required: [kind, interval, box]
      properties:
        kind: {const: video_range}
        interval: {$ref: "#/$defs/interval"}
        box: {anyOf: [{$ref: "#/$defs/box"}, {type: "null"}], description: "Null for the whole frame."}
    observation:
      type: object
      description: What is there to be seen or heard, without a judgement.
      required: [id, asset_id, place, statement, confidence_bps]
      properties:
        id: {$ref: "#/$defs/id"}
        asset_id: {$ref: "#/$defs/id"}
        place:
          anyOf: [{$ref: "#/$defs/image_region"}, {$ref: "#/$defs/audio_interval"}, {$ref: "#/$defs/video_range"}]
        statement: {$ref: "#/$defs/sentence"}
        confidence_bps: {$ref: "#/$defs/confidence"}
    decision:
      type: object
      required: [kind, policy, observation_ids, rationale, violates, confidence_bps]
      properties:
        kind: {const: decision}
        policy: {$ref: "#/$defs/policy"}
        observation_ids: {type: array, minItems: 1, maxItems: 16, uniqueItems: true, items: {$ref: "#/$defs/id"}}
        rationale: {$ref: "#/$defs/sentence"}
        violates: {type: boolean}
        confidence_bps: {$ref: "#/$defs/confidence"}
    abstention:
      type: object
      required: [kind, policy, reason]
      properties:
        kind: {const: abstention}
        policy: {$ref: "#/$defs/policy"}
        reason: {enum: [poor_quality, missing_context, unknown_language, policy_unclear]}
    conclusion:
      anyOf: [{$ref: "#/$defs/decision"}, {$ref: "#/$defs/abstention"}]
    escalation:
      type: object
      required: [urgency, question]
      properties:
        urgency: {enum: [routine, urgent]}
        question: {$ref: "#/$defs/sentence"}

rules:
  - {unique: /observations/*/id, code: duplicate_observation_id}
  - {unique: /conclusions/*/policy, code: policy_judged_twice}
  - {each: /conclusions/*/observation_ids/*, in: /observations/*/id, code: unknown_observation_id}
  - {allowed: /conclusions/*/policy, setting: policies, code: policy_not_in_scope}
  - {hook: interval_ends_after_start, at: /observations/*/place/interval}
  - {hook: box_has_area, at: /observations/*/place/box}
  - {cites: /observations/*/asset_id}
