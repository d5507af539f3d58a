#!/bin/sh
# Usage: check-release.sh ARCHIVE REPOSITORY FOLDER
# Installs tenon under the folder, from the archive and from a clone. Each installation then builds every example with
# gen, cc and pkg-config alone, and runs it. The programs stay in FOLDER/archive and FOLDER/clone.
set -eu
unset MAKEFLAGS MAKELEVEL MFLAGS BUILD CFLAGS LDFLAGS LD_LIBRARY_PATH TENON

archive=$(realpath "$1") repository=$(realpath "$2") work=$(realpath "$3")

# build EXAMPLE PACKAGES [ARGUMENT...] takes each YAML file of the example as a definition, and compiles in its folder.
build() {
    cp -R "$examples/$1" "$top/"
    cd "$top/$1"
    packages=$2
    shift 2
    for definition in *.yaml; do
        [ ! -e "$definition" ] || tenon gen "$definition" -o . 2> gen.log || { cat gen.log; exit 1; }
    done
    cc -std=c11 -O2 -Wall -Wextra -Werror $(ls ./*.c | grep -v vectors.c) "$@" $(pkg-config --cflags --libs $packages) -o main
}

prints_as_expected() {
    ./main < "${1:-/dev/null}" > output.txt
    diff -u expected.txt output.txt
}

# One that needs a model only has to start. make e2e runs those.
tells_its_usage() {
    ./main 2>&1 | grep -qi usage
}

check_examples() {
    build invoice tenon
    ./main < answers/good.json > /dev/null
    if ./main < answers/out-of-bounds.json > /dev/null 2>&1; then exit 1; fi
    build device tenon
    prints_as_expected
    build incident tenon-contract
    prints_as_expected
    build mcp_server tenon
    prints_as_expected requests.jsonl
    build safety_review tenon
    prints_as_expected reviews.jsonl

    cp -R "$examples/migration" "$top/"
    cd "$top/migration"
    tenon gen ../incident/incident.yaml --name incident_v1 --hooks hooks.c -o .
    tenon gen incident_v2.yaml --hooks hooks.c -o .
    cc main.c upgrade.c hooks.c incident_v1.c incident_v2.c $(pkg-config --cflags --libs tenon) -o main
    prints_as_expected answers.txt

    cp -R "$examples/consumer" "$top/"
    make -s -C "$top/consumer"
    "$top/consumer/build/triage" '{"title": "Door", "priority": "low"}' > /dev/null

    for example in assistant event_loop packing_list; do
        build $example 'tenon-client libcurl' -D_POSIX_C_SOURCE=200809L
        tells_its_usage
    done
    [ -n "${LLAMA_PREFIX:-}" ] || { echo 'SKIPPED: local_model needs LLAMA_PREFIX' && return; }
    build local_model 'tenon-mask tenon-contract' -I.. ../incident/incident*.c -isystem "$LLAMA_PREFIX/include" \
        -L"$LLAMA_PREFIX/lib" -Wl,-rpath,"$LLAMA_PREFIX/lib" -lllama -lggml -lm
    tells_its_usage
}

check_installation() (
    top=$work/$1
    examples=$top/source/examples
    make -s -C "$top/source" -j"$(nproc)" install PREFIX="$top/prefix" > "$top/install.log"
    export PATH="$top/prefix/bin:$PATH" PKG_CONFIG_PATH="$top/prefix/lib/pkgconfig"
    check_examples
    echo "ok: $(tenon --version) from the $1"
)

mkdir "$work/archive" "$work/archive/source" "$work/clone"
tar -xzf "$archive" -C "$work/archive/source" --strip-components=1
git clone -q "file://$repository" "$work/clone/source"
check_installation archive
check_installation clone
