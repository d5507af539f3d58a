{type: array, uniqueItems: true, items: {type: number}}
