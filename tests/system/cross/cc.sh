#!/bin/sh
# A cross compiler whose programs run here: each becomes a script that starts the real one under qemu-user.
# So the Makefile and the tests, which run what they build, need not know that the machine is another.
# Usage: cc.sh TRIPLET QEMU SYSROOT ARGUMENTS...
set -eu
triplet=$1 qemu=$2 root=$3
shift 3
"$triplet-gcc" -idirafter "$root/usr/include/$triplet" -idirafter "$root/usr/include" -L"$root/usr/lib/$triplet" \
    -Wl,-rpath-link,"$root/usr/lib/$triplet:$root/lib/$triplet" "$@"

program= previous=
for argument; do
    case $argument in -c | -E | -S | -r | -shared | -fsyntax-only) exit ;; esac
    [ "$previous" != -o ] || program=$argument
    previous=$argument
done
[ -n "$program" ] || exit 0
mv "$program" "$program.elf"
printf '#!/bin/sh\nexec %s -L "%s" "%s" "$@"\n' "$qemu" "$root" "$(realpath "$program.elf")" >"$program"
chmod +x "$program"
