#!/bin/sh
# Usage: install.sh install|uninstall PART...   Run by make, which sets the variables.
# One list serves both ways, so that uninstall removes just what install wrote.
set -eu
action=$1
shift

# put MODE PATH COMMAND...: the file holds what the command prints. A running program keeps its old copy.
put() {
    mode=$1 path=$DESTDIR$2
    shift 2
    if [ "$action" = uninstall ]; then
        rm -f "$path"
        return
    fi
    mkdir -p "$(dirname "$path")"
    "$@" > "$path.new"
    chmod "$mode" "$path.new"
    mv -f "$path.new" "$path"
}

pkg_config_file() {
    printf 'prefix=%s\nlibdir=%s\n' "$PREFIX" "$LIBDIR" | sed 's/ /\\ /g'
    # The loader searches /usr by itself; anywhere else, programs must remember where the library is.
    rpath=' -Wl,-rpath,${libdir}'
    [ "$PREFIX" != /usr ] || rpath=
    sed "s/@VERSION@/$VERSION/; s/@RPATH@/$rpath/" "packaging/$1.pc.in"
}

cmake_config() {
    printf 'set(_tenon_built_prefix [[%s]])\nset(_tenon_built_libdir [[%s]])\n' "$PREFIX" "$LIBDIR"
    cat packaging/cmake/tenon-config.cmake
}

library() {
    soname=lib$1$VERSIONED_SUFFIX
    put 644 "$LIBDIR/lib$1.a" cat "$BUILD/lib$1.a"
    put 755 "$LIBDIR/$soname" cat "$BUILD/packaging/$soname"
    put 644 "$LIBDIR/pkgconfig/$1.pc" pkg_config_file "$1"
    rm -f "$DESTDIR$LIBDIR/lib$1$SHARED_SUFFIX"
    [ "$action" = uninstall ] || ln -s "$soname" "$DESTDIR$LIBDIR/lib$1$SHARED_SUFFIX"
}

core() {
    for header in $(find runtime/include -name '*.h' -o -name '*.hpp'); do
        put 644 "$PREFIX/${header#runtime/}" cat "$header"
    done
    library tenon
    put 644 "$LIBDIR/cmake/tenon/tenon-config.cmake" cmake_config
    put 644 "$LIBDIR/cmake/tenon/tenon-config-version.cmake" \
        sed "s/@VERSION@/$VERSION/" packaging/cmake/tenon-config-version.cmake.in
    put 644 "$LIBDIR/cmake/tenon/tenon-generate.cmake" cat packaging/cmake/tenon-generate.cmake
    put 644 "$PREFIX/share/tenon/tenon.mk" cat packaging/tenon.mk
    put 644 "$PREFIX/share/tenon/LICENSE" cat LICENSE
}

tools() {
    for name in $FURTHER_LIBRARIES; do
        library "$name"
    done
    put 755 "$PREFIX/bin/tenon" cat "$BUILD/tenon"
    put 644 "$PREFIX/share/man/man1/tenon.1" cat "$BUILD/packaging/tenon.man"
    put 644 "$PREFIX/share/bash-completion/completions/tenon" cat "$BUILD/packaging/tenon.bash"
    put 644 "$PREFIX/share/zsh/site-functions/_tenon" cat "$BUILD/packaging/tenon.zsh"
}

umask 022
for part; do
    "$part"
done
if [ "$action" = uninstall ]; then
    for folder in "$PREFIX/include/tenon/gen" "$PREFIX/include/tenon" "$PREFIX/share/tenon" "$LIBDIR/cmake/tenon"; do
        rmdir "$DESTDIR$folder" 2> /dev/null || true
    done
fi
