type: string
format: url
