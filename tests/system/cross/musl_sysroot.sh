#!/bin/sh
# Lends this machine's libyaml, jansson, libcrypto and cmocka to programs that are linked with musl. They were
# built for glibc, and need a few of its names. libcurl needs too many, so a call to it aborts.
# Usage: musl_sysroot.sh FOLDER
set -eu
mkdir -p "$1/lib"
root=$(cd "$1" && pwd)
triplet=$(gcc -print-multiarch)

sh "$(dirname "$0")/lend_headers.sh" "$root/include"
for library in yaml jansson crypto cmocka; do
    ln -sf "/usr/lib/$triplet/lib$library"*.so* "$root/lib"
done
{
    cat "$(dirname "$0")/glibc_names.c.in"
    nm -D --defined-only "/usr/lib/$triplet/libcurl.so" | sed -n 's/.* T \(curl_[a-z_]*\).*/ABORTS(\1)/p'
} | musl-gcc -shared -fPIC -fno-builtin -x c - -o "$root/lib/libcurl.so"
ar rc "$root/lib/libcurl.a" # every link names -lcurl, and one with -r looks only for an archive
ln -sf libcurl.so "$root/lib/ld-linux-x86-64.so.2" # cmocka names glibc's loader, but needs only what musl has
