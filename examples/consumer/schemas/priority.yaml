enum: [low, normal, urgent]
