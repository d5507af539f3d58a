type: array
items: {type: string, format: hostname}
