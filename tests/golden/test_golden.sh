# invoice/ holds what gen writes for the invoice example, so that a change to it shows in review. Only the manifest
# is left out, as it repeats the other files by their digests.
set -eu

diff -ru tests/golden/invoice "$TENON_BUILD/golden" ||
    { echo "gen writes something else now. If that is meant, run 'make golden'" && exit 1; }
