# Turns what `size` prints for the programs, the empty one first, into a table of what each adds to that.
BEGIN {
    about["flag"] = "tenon, one boolean"
    about["command"] = "tenon, the command as JSON"
    about["nanopb"] = "nanopb, the command as protocol buffers"
    most_flash["flag"] = 10 * 1024
    most_flash["command"] = 16 * 1024
    most_ram["command"] = 6 * 1024
    print "| program | bytes of flash | of static RAM |\n|---|--:|--:|"
}
NR == 2 {
    empty_flash = $1 + $2
    empty_ram = $2 + $3
}
NR > 2 {
    name = $6
    gsub(/.*\/|\.elf$/, "", name)
    flash = $1 + $2 - empty_flash
    ram = $2 + $3 - empty_ram
    printf "| %s | %d | %d |\n", about[name], flash, ram
    if ((name in most_flash && flash > most_flash[name]) || (name in most_ram && ram > most_ram[name]))
        over = over " " name
}
END {
    if (over || NR < 3) {
        print "over the limits that docs/guides/device.md promises:" over
        exit 1
    }
}
