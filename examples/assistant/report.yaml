tenon: 1
name: report

schema:
  type: object
  required: [all_done, summary]
  properties:
    all_done: {type: boolean, description: Whether every wish was carried out.}
    summary: {type: string, maxLength: 120, description: "What was done, in one sentence."}
