#!/bin/sh
# Usage: check.sh [BUILD]   Run it from the top of a tree. With a build folder it follows calls as well as includes.
# Fails if an arrow points at a higher layer, if arrows run in a circle that circles.txt does not list, or if two
# headers share a guard.
set -eu
export LC_ALL=C
here=$(dirname "$0")
status=0

sources() {
    find runtime generator -name '*.[ch]' | sort
}

# "FILE includes HEADER" for each of the project's headers, found as the build finds it.
includes() {
    sources | awk '
        { is_file[$0] = 1 }
        END {
            root_count = split("generator runtime/include runtime/client runtime/contract runtime/mask runtime/core", roots)
            for (file in is_file) {
                roots[0] = file
                sub("/[^/]*$", "", roots[0])
                while ((getline line < file) > 0) {
                    if (line !~ /^# *include "/)
                        continue
                    split(line, parts, "\"")
                    for (i = 0; i <= root_count; i++)
                        if ((roots[i] "/" parts[2]) in is_file) {
                            print file, "includes", roots[i] "/" parts[2]
                            break
                        }
                }
                close(file)
            }
        }'
}

# "FILE calls FILE" wherever one's object needs a symbol of the other's. load_libcurl.c stands in for libcurl itself.
calls() {
    sources | grep -v load_libcurl | sed -n 's/c$/o/p' | (
        cd "$1"
        while read -r object; do [ ! -f "$object" ] || echo "$object"; done | xargs nm -AgP
    ) | sed 's/o: /c /' | awk '
        $3 == "U" { user[NR] = $1; needed[NR] = $2 }
        $3 != "U" && $3 !~ /[VvWw]/ && $2 !~ /^__/ { home[$2] = $1 }
        END {
            for (i in needed)
                if (needed[i] in home)
                    print user[i], "calls", home[needed[i]]
        }'
}

guards() {
    find runtime generator tests -name '*.h' ! -path 'tests/golden/*' | sort | xargs awk '
        /^#ifndef / && !(FILENAME in guarded) {
            guarded[FILENAME]
            if ($2 in owner) {
                print FILENAME " shares the guard " $2 " with " owner[$2]
                failed = 1
            }
            owner[$2] = FILENAME
        }
        END { exit failed }'
}

arrows=$({ includes && { [ $# = 0 ] || calls "$1"; }; } | sort -u)
echo "$arrows" | awk -f "$here/layers.awk" >&2 || status=1
echo "$arrows" | awk -v listed="$here/circles.txt" -f "$here/circles.awk" >&2 || status=1
guards >&2 || status=1
exit $status
