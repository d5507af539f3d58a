#!/bin/sh
# exports.txt is the ABI: all that the shared libraries export. A line is "LIBRARY SYMBOL public|private". A symbol is
# public if an installed header declares it, and private if only another of the libraries needs it.
#
#   exports.sh elf LIBRARY ABI    prints a version script
#   exports.sh apple LIBRARY      prints an export list
#   exports.sh command            prints a dynamic list of what a loaded parser and its hooks may call
#   exports.sh list ARCHIVE...    prints the list that the headers and these static libraries call for
#   exports.sh check ARCHIVE...   says where exports.txt differs from that
set -eu
export LC_ALL=C
exports=${EXPORTS:-packaging/exports.txt}

# symbols LIBRARY KIND FORMAT, of which the first two are regular expressions.
symbols() {
    awk -v wanted="^$1 [^ ]* $2\$" -v format="$3" '$0 ~ wanted { printf format "\n", $2 }' "$exports"
}

elf() {
    printf 'TENON_%s {\nglobal:\n%s\nlocal: *;\n};\n' "$2" "$(symbols "$1" public '    %s;')"
    private=$(symbols "$1" private '    %s;')
    [ -z "$private" ] || printf 'TENON_PRIVATE_%s {\nglobal:\n%s\n};\n' "$2" "$private"
}

apple() {
    symbols "$1" '.*' '_%s'
}

for_command() {
    printf '{\n%s\n};\n' "$(symbols '.*' public '    %s;')"
}

# "declared NAME" for each name in the installed headers, outside comments and other than a tag.
declarations() {
    find runtime/include -name '*.h' -exec sed -e '/^ *\/\{0,1\}\*[ /]/d' -e 's,/\*.*,,' {} + |
        sed -E 's/(struct|union|enum) [a-z0-9_]+//g' | grep -o 'tenon_[a-z0-9_]*' | sed 's/^/declared /'
}

# "defines LIBRARY NAME" and "needs LIBRARY NAME". Mach-O starts each name with an underscore.
linkage() {
    for archive; do
        library=${archive##*/lib}
        "${NM:-nm}" -gP "$archive" |
            awk -v library="${library%.a}" 'NF > 1 { sub(/^_/, ""); print $2 == "U" ? "needs" : "defines", library, $1 }'
    done
}

list() {
    { declarations && linkage "$@"; } | awk '
        $1 == "declared" { kind[$2] = "public" }
        $1 == "defines" && $3 ~ /^tenon_/ { home[$3] = $2 }
        $1 == "needs" { user[NR] = $2; needed[NR] = $3 }
        END {
            for (i in needed)
                if (needed[i] in home && home[needed[i]] != user[i] && !(needed[i] in kind))
                    kind[needed[i]] = "private"
            for (name in home)
                if (name in kind)
                    print home[name], name, kind[name]
        }' | sort
}

check() {
    list "$@" | awk -v file="$exports" '
        BEGIN {
            while ((getline line < file) > 0)
                listed[line]
            why["public"] = "an installed header declares"
            why["private"] = "another library needs"
        }
        $0 in listed { delete listed[$0]; next }
        { print file " lacks \"" $0 "\", which " why[$3]; differs = 1 }
        END {
            for (line in listed) {
                print file " has \"" line "\", which the sources no longer call for"
                differs = 1
            }
            if (differs)
                print "If the ABI is meant to change, run \"make exports\" and commit " file "."
            exit differs
        }' >&2
}

action=$1
shift
case $action in
command) for_command ;;
elf | apple | list | check) "$action" "$@" ;;
*) echo "exports.sh: no such action: $action" >&2 && exit 2 ;;
esac
