tenon: 1
limits: {max_depth: 1024}
schema: {not: {not: {not: {not: {type: array, items: {$ref: "#"}}}}}}
