# Sums what `size -A` prints for the core's objects into a table.
BEGIN { JOINED = "**all as one file**, from `tenon runtime`" }
/:$/ {
    part = $1 ~ /\/joined\// ? JOINED : \
           $1 ~ /\/format/ ? "formats" : \
           $1 ~ /\/(decimal|number_read|powers)\.o/ ? "reading numbers" : \
           $1 ~ /\/(write|number_write|print)\.o/ ? "writing and printing" : \
           $1 ~ /\/(rules|evidence|hooks|join|select|lookup)\.o/ ? "rules, evidence and hooks" : \
           $1 ~ /\/(route|reshape|shape)\.o/ ? "routes" : "parsing and diagnostics"
    if (!(part in seen) && part != JOINED)
        parts[seen[part] = ++count] = part
}
$1 ~ /^\.(text|rodata|data|bss)/ {
    kind = $1 ~ /^\.text/ ? "code" : $1 ~ /^\.rodata/ ? "constants" : "ram"
    bytes[part, kind] += $2
    if (part != JOINED)
        bytes["**all**", kind] += $2
}
END {
    parts[++count] = "**all**"
    parts[++count] = JOINED
    print "\n### Size on Cortex-M4\n\n| part | bytes of code | of constants | of static RAM |\n|---|--:|--:|--:|"
    for (i = 1; i <= count; i++)
        printf "| %s | %d | %d | %d |\n", parts[i], bytes[parts[i], "code"], bytes[parts[i], "constants"], bytes[parts[i], "ram"]
}
