#!/bin/sh
# Gathers this machine's headers of the libraries that tenon uses, without those of its C library.
# Usage: lend_headers.sh FOLDER
set -eu
triplet=$(gcc -print-multiarch)

mkdir -p "$1/openssl"
ln -sf /usr/include/yaml.h /usr/include/jansson*.h /usr/include/cmocka.h "/usr/include/$triplet/curl" "$1"
ln -sf /usr/include/openssl/* "/usr/include/$triplet"/openssl/* "$1/openssl"
