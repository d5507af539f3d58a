#!/bin/sh
# Fails if an include points at a higher layer or runs in a circle. Run it from the top of a tree.
set -eu

# "FILE HEADER" for each include of one of the project's headers, found as the build finds it.
includes=$(find runtime generator -name '*.[ch]' | awk '
    { is_file[$0] = 1 }
    END {
        root_count = split("generator runtime/include runtime/client runtime/contract runtime/core", roots)
        for (file in is_file) {
            roots[0] = file
            sub("/[^/]*$", "", roots[0])
            while ((getline line < file) > 0) {
                if (line !~ /^# *include "/)
                    continue
                split(line, parts, "\"")
                for (i = 0; i <= root_count; i++)
                    if ((roots[i] "/" parts[2]) in is_file) {
                        print file, roots[i] "/" parts[2]
                        break
                    }
            }
            close(file)
        }
    }')

echo "$includes" | awk '
    function layer_of(path, steps) {
        split(path, steps, "[/.]")
        if (steps[2] == "tools")
            return steps[3]
        if (steps[2] != "include")
            return steps[2]
        return steps[4] == "contract" || steps[4] == "client" ? steps[4] : "core"
    }
    BEGIN {
        count = split("core contract client support pattern load model names " \
                      "route,corpus,validate,stats emit,lint,diff driver cli", storeys)
        for (i = 1; i <= count; i++)
            for (j = split(storeys[i], names, ","); j > 0; j--)
                height[names[j]] = i
    }
    {
        from = layer_of($1)
        to = layer_of($2)
        if (!(from in height) || !(to in height))
            fault = "give the new folder a layer in tests/system/layers/check_includes.sh"
        else if (from != to && height[from] <= height[to])
            fault = to " is not below " from
        else
            next
        print $1 " includes " $2 ": " fault
        failed = 1
    }
    END { exit failed }' >&2

# Some tsorts report a circle only on standard error.
refuse_circles() {
    if tsort 2>&1 >/dev/null | grep . >&2; then
        echo "the includes between these $1 run in a circle" >&2
        return 1
    fi
}

# tenon.h has a second part, outside its guard and for generated sources alone, so that they name one header
# whether the runtime is installed or joined.
echo "$includes" | grep -vFx 'runtime/include/tenon.h runtime/include/tenon/gen/generated.h' | refuse_circles files
echo "$includes" | grep '^runtime/client/.* runtime/client/' | sed 's,/[^/ ]* , ,; s,/[^/ ]*$,,' |
    refuse_circles folders
