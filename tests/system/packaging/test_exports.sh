# The shared libraries export what packaging/exports.txt lists, and nothing else.
set -eu
export LC_ALL=C

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
libraries=$(cut -d ' ' -f 1 packaging/exports.txt | sort -u)

check() {
    sh packaging/exports.sh check "$TENON_BUILD"/libtenon*.a
}

# expect_complaint EDIT MESSAGE
expect_complaint() {
    sed "$1" packaging/exports.txt > "$work/edited"
    if (EXPORTS=$work/edited && export EXPORTS && check) 2> "$work/said" || ! grep -qF "$2" "$work/said"; then
        echo "after $1, expected: $2" && cat "$work/said" && exit 1
    fi
}

check
expect_complaint '/ tenon_parser_init /d' 'lacks "tenon tenon_parser_init public", which an installed header declares'
expect_complaint '/ private$/d' 'which another library needs'
expect_complaint 's/tenon_parser_init/tenon_gone/' 'has "tenon tenon_gone public"'

# Whatever generated code calls is public. The fuzzers' definitions use the most of the runtime.
for definition in tests/fuzz/definitions/*.yaml tests/runtime/core/lane/*.yaml; do
    "$TENON" gen "$definition" -o "$work" --route llama-cpp 2> /dev/null
done
(cd "$work" && ls ./*.c | grep -v '_hooks.c$' | sed 's/.*/#include "&"/') > "$work/all"
${CC:-cc} -Iruntime/include -c -x c "$work/all" -o "$work/all.o"
nm -uP "$work/all.o" | sed -n 's/^_\{0,1\}\(tenon_[^ ]*\) .*/\1/p' > "$work/called"
grep -qx tenon_parse "$work/called"
while read -r symbol; do
    grep -q " $symbol public$" packaging/exports.txt || { echo "generated code calls $symbol, which is not public" && exit 1; }
done < "$work/called"

# Version nodes are ELF's.
readelf -h "$TENON_BUILD/runtime/core/parser.o" > /dev/null 2>&1 || exit 0
abi=$(sed -n 's/^#define TENON_ABI_VERSION //p' runtime/include/tenon.h)
for library in $libraries; do
    readelf -W --dyn-syms "$TENON_BUILD/packaging/lib$library.so.$abi" |
        awk -v library="$library" '$5 ~ /GLOBAL|WEAK/ && $7 != "UND" && $7 != "ABS" { print library, $8 }'
done | sed "s/@@TENON_$abi\$/ public/; s/@@TENON_PRIVATE_$abi\$/ private/" | sort > "$work/exported"
sort -u packaging/exports.txt | diff -u - "$work/exported"
