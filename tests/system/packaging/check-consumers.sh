#!/bin/sh
# Usage: check-consumers.sh ARCHIVE
# Installs the archive in a private prefix, and builds examples/consumer against it in every supported way.
set -eu
unset MAKEFLAGS MAKELEVEL MFLAGS BUILD CFLAGS LDFLAGS LD_LIBRARY_PATH TENON

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
source=$work/source prefix=$work/prefix log=$work/log jobs=$(nproc)
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"

fail() {
    cat "$log"
    echo "FAILED: $*"
    exit 1
}

quietly() {
    "$@" > "$log" 2>&1 || fail "$*"
}

must_fail_with() {
    message=$1
    shift
    if "$@" > "$log" 2>&1 || ! grep -q -e "$message" "$log"; then
        fail "expected '$message' from: $*"
    fi
}

new_consumer() {
    cp -R "$source/examples/consumer" "$work/$1"
    cd "$work/$1"
}

check_verdicts() {
    quietly "$@" '{"title": "Door", "priority": "low"}'
    must_fail_with too_late "$@" '{"title": "Fire", "priority": "urgent"}'
}

product_times() {
    find build -name 'ticket*.[cho]' -o -name triage | sort | xargs stat -c '%n %y'
}

# check_build NAME BUILD_COMMAND CLEAN_COMMAND, in a consumer that has been configured.
check_build() {
    quietly $2
    check_verdicts build/triage
    ! grep -q 'One-line summary' build/triage || fail "$1: a program that only parses carries the routes"

    before=$(product_times)
    quietly $2
    [ "$before" = "$(product_times)" ] || fail "$1: a second build did something"

    must_fail_with schema_mismatch build/triage '{"title": "Idea", "priority": "someday"}'
    echo 'enum: [low, normal, urgent, someday]' > schemas/priority.yaml
    quietly $2
    quietly build/triage '{"title": "Idea", "priority": "someday"}'

    echo '# This changes no output.' >> schemas/priority.yaml
    quietly $2
    quietly $2
    ! grep -q -e 'Generating' -e ' gen ' "$log" || fail "$1: gen runs in every build"

    quietly $3
    [ ! -e build/triage ] || fail "$1: clean left the program"
    cmp ticket_hooks.c "$source/examples/consumer/ticket_hooks.c" || fail "$1: the hooks were touched"
    echo "ok: $1"
}

check_first_hooks() {
    rm ticket_hooks.c
    quietly $2
    grep -q ticket_check ticket_hooks.c || fail "$1: no stub in the source tree"
}

check_layers() {
    new_consumer layers
    cat > main.c <<'END'
#include "tenon/client.h"
#include "ticket.h"
int main(int count, char **arguments)
{
    return count > 1 && ticket_ask(NULL, TENON_ROUTE_NONE, arguments[1], "", NULL) != TENON_ACCEPTED;
}
END
    quietly "$prefix/bin/tenon" gen schemas/ticket.yaml -o out
    quietly cc main.c ticket_hooks.c out/*.c -Iout $(pkg-config --cflags --libs tenon-client) -o shared
    quietly ./shared
    sed -i 's/0.1 REQUIRED/& COMPONENTS client/; $a target_link_libraries(triage tenon::client)' CMakeLists.txt
    quietly cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build build
    quietly build/triage
    grep -q 'One-line summary' build/triage || fail 'a program that asks lacks the routes'
    readelf -d "$prefix/lib/libtenon.so" | grep NEEDED | grep -v 'libc\.so' && fail 'the core needs more than libc'
    echo 'ok: every layer, through pkg-config and CMake'
}

# A project in C++ alone, whose parsers are added from another directory, under names that gen has to respell.
check_cmake_layouts() {
    new_consumer "layouts $1"
    echo '{"type": "string"}' | tee schemas/order.v1.json schemas/order.v2.json > schemas/time.json
    echo '{"$defs": {"pet": {"type": "string"}}}' > schemas/api.json
    mv ticket_hooks.c checks.c
    sed -i 's/ticket_hooks.c/checks.c/' schemas/ticket.yaml
    mv schemas/ticket.yaml schemas/support.yaml
    echo 'name: ticket' >> schemas/support.yaml
    { printf '#include "%s.h"\n' order_v1 order_v2 time_schema pet made && cat main.c; } > main.cpp
    cat > CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(triage LANGUAGES CXX)
find_package(tenon REQUIRED)
add_executable(triage main.cpp)
add_subdirectory(schemas)
END
    cat > schemas/CMakeLists.txt <<'END'
set(made "${CMAKE_CURRENT_BINARY_DIR}/made.json")
add_custom_command(OUTPUT "${made}" COMMAND cp "${CMAKE_CURRENT_SOURCE_DIR}/time.json" "${made}")
foreach(definition support.yaml order.v1.json order.v2.json time.json "api.json#/$defs/pet" "${made}")
  tenon_generate(triage "${definition}")
endforeach()
END
    quietly cmake -B build -G "$1" -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build build -j8
    check_verdicts build/triage
    echo "ok: CMake's layouts and names, $1"
}

check_make_pointers() {
    new_consumer pointers
    echo '{"$defs": {"pet": {"enum": ["cat"]}, "toy": {"enum": ["ball"]}}}' > api.json
    mv ticket_hooks.c checks.c
    sed -i 's/ticket_hooks.c/checks.c/' schemas/ticket.yaml
    cat >> Makefile <<'END'
$(eval $(call tenon_generate,pet,api.json#/$$defs/pet,build))
$(eval $(call tenon_generate,toy,api.json\#/$$defs/toy,build))
END
    quietly make build/triage build/pet.h build/toy.h
    check_verdicts build/triage
    sed -i 's/cat/dog/' api.json
    quietly make build/pet.h
    grep -q DOG build/pet.h && grep -q BALL build/toy.h || fail 'Make lost a pointer'
    echo "ok: Make, with pointers and a contract's hooks"
}

# Several files, picked entries and a tools list, under each build system.
new_module_consumer() {
    new_consumer "modules $1"
    echo '{"$defs": {"Pet": {"enum": ["cat"]}, "Toy": {"pattern": "("}}}' > api.json
    echo '{"type": "object", "properties": {"pet": {"$ref": "api.json#/$defs/Pet"}}}' | tee sale.json > refund.json
    echo '[{"name": "dim", "input_schema": {"type": "object", "properties": {}}}]' > tools.json
    cat > main.c <<'END'
#include "home.h"
#include "pets.h"
#include "shop.h"
int main(void)
{
    struct shop_sale sale = {SHOP_PET_CAT, true};
    struct shop_refund refund = {sale.pet, true};

    return !pets_pet_to_text(PETS_PET_CAT) || !shop_pet_to_text(refund.pet) || !home_tools_json.size;
}
END
}

check_module_build() {
    quietly $2
    quietly build/triage
    sed -i 's/^\[/[{"name": "wake", "input_schema": {}}, /' tools.json
    sed -i 's/"pet"/"kept": {"type": "boolean"}, &/' refund.json
    sed -i 's/{sale.pet, true}/{.pet = sale.pet, .kept = HOME_WAKE}/' main.c
    quietly $2
    quietly build/triage
    echo "ok: modules, $1"
}

check_modules() {
    new_module_consumer Make
    cat > Makefile <<'END'
include $(shell pkg-config --variable=makefile tenon)
$(eval $(call tenon_generate,shop,sale.json refund.json,build))
$(eval $(call tenon_generate,pets,api.json,build,--entry Pet))
$(eval $(call tenon_generate,home,tools.json,build))
build/triage: main.c $(shop_SOURCES) $(pets_SOURCES) $(home_SOURCES)
	$(CC) $(TENON_CFLAGS) -Ibuild $^ $(TENON_LIBS) -o $@
END
    check_module_build Make make
    new_module_consumer CMake
    sed -i '$d' CMakeLists.txt
    cat >> CMakeLists.txt <<'END'
tenon_generate(triage sale.json refund.json NAME shop)
tenon_generate(triage api.json NAME pets ENTRIES Pet)
tenon_generate(triage tools.json NAME home)
tenon_generate(triage "api.json#Pet")
END
    quietly cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    check_module_build CMake 'cmake --build build'
    new_module_consumer Meson
    cat > meson.build <<'END'
project('triage', 'c')
tenon = find_program(dependency('tenon').get_variable(pkgconfig: 'generator'))
sources = ['main.c']
foreach name, given : {'shop': [['sale.json', 'refund.json'], []], 'pets': ['api.json', '--entry=Pet'], 'home': ['tools.json', []]}
  sources += custom_target(name, input: given[0], output: [name + '.h', name + '.c', name + '_hooks.c'],
    command: [tenon, 'gen', '@INPUT@', '-o', '@OUTDIR@', '--name', name, given[1]])
endforeach
executable('triage', sources, dependencies: dependency('tenon'))
END
    quietly meson setup build
    check_module_build Meson 'ninja -C build'
}

check_cross() {
    command -v aarch64-linux-gnu-gcc > /dev/null && command -v qemu-aarch64 > /dev/null ||
        { echo 'SKIPPED: the cross build needs aarch64-linux-gnu-gcc and qemu-aarch64' && return; }
    quietly make -C "$source" -j"$jobs" install-core BUILD=build-arm CC=aarch64-linux-gnu-gcc CFLAGS=-O0 \
        PREFIX="$work/arm"
    new_consumer cross
    quietly env PKG_CONFIG_PATH="$work/arm/lib/pkgconfig" make CC=aarch64-linux-gnu-gcc TENON="$prefix/bin/tenon"
    check_verdicts qemu-aarch64 -L /usr/aarch64-linux-gnu build/triage
    quietly env PATH="$prefix/bin:$PATH" cmake -B arm -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_PREFIX_PATH="$work/arm"
    quietly cmake --build arm
    check_verdicts qemu-aarch64 -L /usr/aarch64-linux-gnu arm/triage
    echo 'ok: cross builds'
}

check_other_abi() {
    new_consumer abi
    quietly "$prefix/bin/tenon" runtime -o vendor
    quietly "$prefix/bin/tenon" gen schemas/ticket.yaml -o build --hooks ticket_hooks.c
    sed -i 's/^#define TENON_ABI_VERSION .*/#define TENON_ABI_VERSION 9999/' vendor/tenon.h
    must_fail_with 'ticket.h needs runtime ABI' cc -c -Ivendor build/ticket.c
    echo 'ok: a runtime of another ABI is refused'
}

check_manual_and_completion() {
    grep -q 'depfile' "$prefix/share/man/man1/tenon.1" || fail 'the manual lacks an option'
    words=$(bash -c '. "$0"; COMP_WORDS=(tenon gen --dep) COMP_CWORD=2; _tenon; echo "${COMPREPLY[*]}"' \
        "$prefix/share/bash-completion/completions/tenon")
    [ "$words" = --depfile ] || fail "bash completes --dep as '$words'"
    echo 'ok: manual and completion'
}

check_staging_and_removal() {
    quietly make -C "$source" install CFLAGS=-O0 PREFIX=/usr DESTDIR="$work/stage"
    ! grep -rlI "$work" "$work/stage" || fail 'DESTDIR reached an installed file'
    quietly make -C "$source" uninstall PREFIX="$prefix"
    [ -z "$(find "$prefix" ! -type d)" ] || fail 'uninstall left files'
    echo 'ok: DESTDIR and uninstall'
}

mkdir "$source"
tar -xzf "$1" -C "$source" --strip-components=1
git -C "$source" init -q -b main
git -C "$source" add -A
git -C "$source" -c user.name=check -c user.email=check@example.invalid -c commit.gpgsign=false commit -qm Archive
quietly make -C "$source" -j"$jobs" install CFLAGS=-O0 PREFIX="$prefix"

new_consumer make
check_build Make 'make -j8' 'make clean'
check_first_hooks Make 'make -j8'
check_make_pointers

for generator in 'Unix Makefiles' Ninja; do
    new_consumer "cmake $generator"
    quietly cmake -B build -G "$generator" -DCMAKE_PREFIX_PATH="$prefix"
    check_build "CMake, $generator" 'cmake --build build -j8' 'cmake --build build --target clean'
    check_first_hooks "CMake, $generator" 'cmake --build build -j8'
    check_cmake_layouts "$generator"
done

new_consumer fetch
mv main.c main.cpp
sed -i 's/LANGUAGES C)/LANGUAGES CXX)/; s/main.c)/main.cpp)/' CMakeLists.txt
quietly cmake -B build -G Ninja -DTENON_GIT_URL="file://$source" -DTENON_CLIENT=ON
check_build 'CMake, FetchContent in C++' "cmake --build build -j$jobs" 'cmake --build build --target clean'

new_consumer meson
quietly meson setup build
check_build Meson 'ninja -C build' 'ninja -C build clean'

check_modules
check_layers
check_cross
check_other_abi
check_manual_and_completion
check_staging_and_removal
