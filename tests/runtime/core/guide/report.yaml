tenon: 1
name: report
routes: [openai-chat, anthropic-tool, gemini]
schema:
  type: object
  required: [title, level, findings]
  properties:
    title: {type: string, minLength: 1, maxLength: 8}
    level: {enum: [low, high]}
    findings:
      type: array
      maxItems: 2
      items:
        type: object
        required: [source]
        properties:
          source: {type: string}
          score: {type: integer, minimum: 0, maximum: 100}
    code: {type: string, pattern: "^[A-Z]{2}-[0-9]+$"}
    day: {type: string, format: date}
    note: {type: string, default: none}
    tags: {type: array, uniqueItems: true, items: {type: string}}
    counts: {type: object, additionalProperties: {type: integer}}
    shape:
      anyOf:
        - {type: object, required: [kind], properties: {size: {type: integer}, kind: {const: circle}}}
        - {type: object, required: [kind], properties: {size: {type: integer}, kind: {const: square}}}
rules:
  - {cites: /findings/*, id: source}
  - {allowed: /level, setting: levels, code: level_not_allowed}
  - {max_items: /findings, setting: most_findings, code: too_many_findings}
