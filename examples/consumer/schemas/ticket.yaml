tenon: 1
hooks: ../ticket_hooks.c
schema:
  description: A request for support.
  type: object
  required: [title, priority]
  properties:
    title: {type: string, minLength: 1, maxLength: 80, description: One-line summary.}
    priority: {$ref: priority.yaml}
    due_days: {type: integer, minimum: 1, maximum: 90, default: 14}
