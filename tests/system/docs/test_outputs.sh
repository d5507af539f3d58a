# Each example prints what its folder says that it does.
set -eu

sh examples/invoice/demo.sh "$TENON_BUILD/examples/invoice/main" | diff -u examples/invoice/demo.txt -
for expected in examples/*/expected.txt; do
    diff -u "$expected" "$TENON_BUILD/${expected%/*}/output.txt" ||
        { echo "if this change is meant, run 'make pin-examples'" && exit 1; }
done
