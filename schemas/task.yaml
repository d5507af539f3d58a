tenon: 1
name: tenon_task_line
limits: {max_output_bytes: 67108864}

schema:
  description: A line of the file that `tenon ask --lines` and `tenon request --lines` read.
  type: object
  required: [id, prompt]
  additionalProperties: true
  properties:
    id:
      anyOf:
        - {type: string, minLength: 1, maxLength: 256}
        - {type: integer}
    prompt: {type: string, minLength: 1}
    expected: {description: "The right answer, or those of its members that are known."}
    expected_evidence: {type: array, items: {type: string}, description: The ids that the answer should cite.}
