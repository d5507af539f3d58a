# Reads lines "FILE VERB FILE", and fails if one does not point at a lower layer or within its own.

function layer_of(path,    steps) {
    split(path, steps, "[/.]")
    if (steps[2] == "tools")
        return steps[3]
    if (steps[2] != "include")
        return steps[2]
    if (steps[4] == "llama")
        return "llama"
    return steps[4] ~ /^(contract|client|mask)$/ ? steps[4] : "core"
}

BEGIN {
    count = split("core contract,mask client,llama support pattern load model names " \
                  "route,corpus,validate,stats emit,lint,diff,many driver cli", storeys)
    for (i = 1; i <= count; i++)
        for (j = split(storeys[i], names, ","); j > 0; j--)
            height[names[j]] = i
}

{
    from = layer_of($1)
    to = layer_of($3)
    if (!(from in height) || !(to in height))
        reason = "give the new folder a layer in tests/system/layers/layers.awk"
    else if (from != to && height[from] <= height[to])
        reason = to " is not below " from
    else
        next
    print $0 ": " reason
    failed = 1
}

END { exit failed }
