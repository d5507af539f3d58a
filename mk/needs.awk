# Reads the names of the files under tests/ and examples/, and tells make what each source needs.
#
# An #include "NAME.h" is looked for beside the file, in the folders just below it, and under tests/ and examples/.
# It asks for the helper NAME.c that lies beside that header, or else for the parser of NAME.yaml.

{
    is_file[$0]
    if ($0 ~ /\.c$/)
        sources[++source_count] = $0
    if ($0 ~ /\.yaml$/)
        below[folder_of(folder_of($0)) "/" substr($0, length(folder_of($0)) + 2)] = folder_of($0)
}

function folder_of(path) {
    sub(/\/[^\/]*$/, "", path)
    return path
}

function first_time(thing) {
    return !((source, thing) in seen) && (seen[source, thing] = 1)
}

function take(folder, name,    stem) {
    stem = folder "/" name
    if ((stem ".h") in is_file) {
        follow(stem ".h")
        if ((stem ".c") in is_file && follow(stem ".c"))
            helpers = helpers " " stem
        return 1
    }
    if (!((stem ".yaml") in is_file))
        return 0
    if (first_time(stem)) {
        parsers = parsers " " stem
        folders = folders " " folder
    }
    return 1
}

function follow(file,    line, parts, name, beside) {
    if (!first_time(file))
        return 0
    beside = folder_of(file)
    while ((getline line < file) > 0) {
        if (line ~ /^int main\(/ && file == source)
            print "PROGRAMS +=", substr(source, 1, length(source) - 2)
        if (line !~ /^#include ".*\.h"/)
            continue
        split(line, parts, "\"")
        name = substr(parts[2], 1, length(parts[2]) - 2)
        if (take(beside, name) || take("tests", name) || take("examples", name))
            continue
        if ((beside "/" name ".yaml") in below)
            take(below[beside "/" name ".yaml"], name)
    }
    close(file)
    return 1
}

END {
    for (i = 1; i <= source_count; i++) {
        source = sources[i]
        helpers = parsers = folders = ""
        follow(source)
        print "$(eval $(call needs," substr(source, 1, length(source) - 2) "," helpers "," parsers "," folders "))"
    }
}
