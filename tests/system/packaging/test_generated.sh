# generated/ holds just what the generator makes of schemas/. Hooks are written by hand.
set -eu

diff -ru -x '*_hooks.*' -x '*_routes.c' -x '*.json' -x '*.gbnf' -x '*.d' generated/tenon "$TENON_BUILD/regenerated" ||
    { echo "generated/ is stale: run 'make generate'" && exit 1; }
