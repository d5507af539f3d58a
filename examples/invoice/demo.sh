#!/bin/sh
# Usage: demo.sh PROGRAM. Shows it each answer, and fails unless just the good one is accepted.
set -eu
program=$1

show() {
    answer=$(dirname "$0")/answers/$1 status=0
    printf '\n== %s\n' "$3"
    cat "$answer"
    "$program" < "$answer" || status=$?
    [ "$status" = "$2" ]
}

show good.json 0 'A good answer'
show wrong-shape.json 1 'An answer of the wrong shape'
show out-of-bounds.json 1 'An answer that breaks the bounds'
show wrong-total.json 1 'An answer that fits the schema, but that the hook rejects'
