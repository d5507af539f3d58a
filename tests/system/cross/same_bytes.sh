#!/bin/sh
# Two builds of tenon must write the same bytes for every definition in the checkout.
# Usage: same_bytes.sh TENON OTHER_TENON FOLDER [DEFINITION...]
set -eu
first=$1 second=$2 folder=$3
shift 3

write_all() {
    tenon=$1 out=$2
    shift 2
    for definition; do
        into=$out/$definition
        mkdir -p "$into"
        "$tenon" gen "$definition" -o "$into" 2>"$into/gen.log"
        "$tenon" gen "$definition" -o "$into/open" --open --small 2>"$into/open.log"
        "$tenon" lint "$definition" --json >"$into/lint.json" 2>&1 || [ $? = 1 ]
        "$tenon" corpus "$definition" >"$into/corpus.jsonl" 2>"$into/corpus.log"
    done
}

rm -rf "$folder"
write_all "$first" "$folder/first" "$@"
write_all "$second" "$folder/second" "$@"
diff -ru "$folder/first" "$folder/second"
echo "$(find "$folder/first" -type f | wc -l) files from $# definitions are the same"
