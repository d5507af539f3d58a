tenon: 1
contract: stored-note
version: 3
routes: [openai-chat, llama-cpp]
schema:
  type: object
  required: [level, sources]
  properties:
    level: {enum: [low, high]}
    score: {type: integer, minimum: 0, maximum: 10}
    sources: {type: array, maxItems: 4, items: {type: string, maxLength: 32}}
rules:
  - {unique: /sources/*, code: repeated_source}
  - {allowed: /level, setting: levels}
  - {max_items: /sources, setting: most_sources}
  - {cites: /sources/*}
