#!/bin/sh
# Usage: join-runtime.sh RUNTIME_DIR OUT_DIR
# Joins the core into tenon.h and tenon.c, and spells each as bytes (.inc) for the generator to carry.
set -eu
export LC_ALL=C
runtime=$1 out=$2
mkdir -p "$out"

{
    printf '/*\n * The core runtime of tenon, joined from its sources. "tenon runtime" writes it anew.\n *\n'
    sed 's/^/ * /; s/ *$//' "$runtime/../LICENSE"
    echo ' */'
} | tee "$out/tenon.h" > "$out/tenon.c"

cat >> "$out/tenon.c" << 'END'

/* The headers are joined in too, and some of their inline functions serve only tenon's other libraries. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#endif
END

(cd "$runtime" && find core -name '*.c' | sort) |
    RUNTIME=$runtime OUT=$out awk -f "$(dirname "$0")/join-runtime.awk"

for part in h c; do
    od -An -v -tu1 "$out/tenon.$part" | sed 's/  */ /g; s/[0-9][0-9]*/&,/g' > "$out/tenon.$part.inc"
done
