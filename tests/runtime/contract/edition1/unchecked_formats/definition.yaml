type: object
properties:
  filter: {type: string, format: regex}
  host: {type: string, format: idn-hostname}
  mail: {type: string, format: idn-email}
