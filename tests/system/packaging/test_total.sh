# The total of `make test` counts each case once, and misses no way of failing.
set -eu
total=$PWD/tests/support/total.awk
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect TOTAL STATUS LINE...: a log of those lines, from a program that ended with that status.
expect() {
    wanted=$1 status=$2
    shift 2
    printf '%s\n' "$@" "exit status $status" > one.log
    awk -f "$total" one.log > said && verdict='*, 0 failed, *' || verdict='*, [1-9] failed, *'
    case $wanted in $verdict) [ "$(tail -n 1 said)" != "$wanted" ] || return 0 ;; esac
    echo "expected $wanted, and an exit status to match:" && cat said && exit 1
}

run='[ RUN      ] a' ok='[       OK ] a' failed='[  FAILED  ] a' skipped='[  SKIPPED ] a'
expect '2 passed, 0 failed, 0 skipped' 0 "$run" "$ok" "$run" "$ok"
expect '0 passed, 0 failed, 1 skipped' 0 "$run" "$skipped" '[  SKIPPED ] 1 test(s), listed below:' "$skipped"
grep -q '^skipped: one a$' said
expect '1 passed, 1 failed, 0 skipped' 1 "$run" 'the cause' "$failed" "$run" "$ok" "$failed"
grep -q '^the cause$' said
expect '0 passed, 1 failed, 0 skipped' 139 "$run"
expect '0 passed, 1 failed, 0 skipped' 0 "$run"
expect '1 passed, 1 failed, 0 skipped' 1 "$run" "$ok" 'a leak, found at exit'
expect '1 passed, 0 failed, 0 skipped' 0 'a script'
expect '0 passed, 1 failed, 0 skipped' 1 'a script'
expect '0 passed, 0 failed, 1 skipped' 77 'a script'
