# Reads the names of the core's sources. Appends to tenon.h the headers, and to tenon.c those sources, each with the
# headers that it quotes.

function exists(path,    line, found) {
    found = (path in active) || (getline line < path) >= 0
    if (!(path in active))
        close(path)
    return found
}

function locate(name, from,    beside) {
    beside = from
    sub(/[^\/]*$/, name, beside)
    if (exists(root "/include/" name))
        return root "/include/" name
    return exists(beside) ? beside : root "/core/" name
}

# A header is left out only once it stands outside every condition but the include guards.
function copy(path, conditional,    line, depth, guards, name, status) {
    if (path in copied || path in active)
        return
    active[path]
    while ((status = (getline line < path)) > 0) {
        if (line ~ /^#include "/) {
            split(line, name, "\"")
            copy(locate(name[2], path), conditional || depth > guards)
            continue
        }
        if (line ~ /^#if/ && depth++ == 0)
            guards = line ~ /^#ifndef TENON.*_H$/
        if (line ~ /^#endif/)
            depth--
        print line >> output
    }
    if (status < 0) {
        print "join-runtime: cannot read " path > "/dev/stderr"
        exit 1
    }
    print "" >> output
    close(path)
    delete active[path]
    if (!conditional)
        copied[path]
}

BEGIN {
    root = ENVIRON["RUNTIME"]
    output = ENVIRON["OUT"] "/tenon.h"
    copy(root "/include/tenon.h", 0)
    print "/* This one file also stands for tenon/gen/generated.h, which programs do not need. */" >> output
    print "#define TENON_JOINED\n#ifdef TENON_GENERATED_SOURCE" >> output
    copy(root "/include/tenon/gen/generated.h", 0)
    print "#endif" >> output
    output = ENVIRON["OUT"] "/tenon.c"
    print "#define TENON_GENERATED_SOURCE\n#include \"tenon.h\"\n" >> output
}

{ copy(root "/" $0, 0) }
