# In the unpacked archive, make must find what its targets are built from. In a checkout, no tracked file may be left out.
set -eu
unset MAKEFLAGS MAKELEVEL MFLAGS BUILD
tar --version | grep -q GNU || exit 77

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tar -xzf "$TENON_BUILD/tenon-$(sed -n 's/^#define TENON_VERSION "\(.*\)"/\1/p' runtime/include/tenon.h).tar.gz" -C "$work" --strip-components=1

make -C "$work" --dry-run install test demo examples check-fuzz > /dev/null
[ ! -e .git ] || git ls-files | while IFS= read -r file; do
    [ -e "$work/$file" ] || [ ! -e "$file" ] || { echo "the archive lacks $file: add it to DIST_FILES" && exit 1; }
done
