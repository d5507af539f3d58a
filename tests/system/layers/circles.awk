# Reads lines "FILE VERB FILE", and fails if they run in a circle that the file `listed` does not allow.
# An arrow counts in the deepest folder that holds both its ends, between the parts of that folder that they lie in.
# A part is a file or a folder.

function part(steps, depth, count,    i, path) {
    for (i = 1; i <= depth; i++)
        path = path steps[i] (i < count ? "/" : "")
    return path
}

function add_arrow(from, to, text) {
    if (from == to || (from, to) in example)
        return
    example[from, to] = text
    if (!(from in targets))
        parts[++part_count] = from
    targets[from] = targets[from] " " to
}

function spread(start, from,    next_parts, i) {
    for (i = split(targets[from], next_parts, " "); i > 0; i--)
        if (!((start, next_parts[i]) in reaches)) {
            reaches[start, next_parts[i]]
            spread(start, next_parts[i])
        }
}

# A listed circle may shrink. A walk is between files alone.
function read_list(    line, words, i) {
    while ((getline line < listed) > 0) {
        if (line !~ /^(walk|mend) /)
            continue
        entry_count++
        for (i = split(line, words, " "); i > 2; i--)
            if (words[1] == "mend" || words[i] !~ /\/$/)
                entry_of[words[2] words[i]] = entry_count
    }
}

function is_listed(members, count,    i) {
    for (i = 1; i <= count; i++)
        if (!(members[i] in entry_of) || entry_of[members[i]] != entry_of[members[1]])
            return 0
    return 1
}

function report(members, count,    i, j, folder, names) {
    folder = members[1]
    sub(/[^\/]*\/?$/, "", folder)
    for (i = 1; i <= count; i++)
        names = names " " substr(members[i], length(folder) + 1)
    print "these run in a circle: " folder names
    for (i = 1; i <= count; i++)
        for (j = 1; j <= count; j++)
            if ((members[i], members[j]) in example)
                print "    " example[members[i], members[j]]
    failed = 1
}

{
    gsub(/include\/tenon\.h/, "include/tenon/tenon.h") # it is one of the headers that it gathers
    from_count = split($1, from_steps, "/")
    to_count = split($3, to_steps, "/")
    for (depth = 1; depth < from_count && from_steps[depth] == to_steps[depth]; depth++)
        continue
    add_arrow(part(from_steps, depth, from_count), part(to_steps, depth, to_count), $0)
}

END {
    read_list()
    for (p = 1; p <= part_count; p++)
        spread(parts[p], parts[p])
    for (p = 1; p <= part_count; p++) {
        if (parts[p] in placed)
            continue
        size = 0
        for (q = p; q <= part_count; q++)
            if ((parts[p], parts[q]) in reaches && (parts[q], parts[p]) in reaches) {
                circle[++size] = parts[q]
                placed[parts[q]]
            }
        if (size > 0 && !is_listed(circle, size))
            report(circle, size)
    }
    if (failed)
        print "Mend each, or if it is a recursive walk within one folder, list it in " listed
    exit failed
}
