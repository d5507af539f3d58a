# Prints format_idna.inc from the Unicode Character Database and its IDNA table: see `make unicode-table`.
# format_idna.c says what the bits of an entry mean.

function hex(text,    i, value) {
    for (i = 1; i <= length(text); i++)
        value = value * 16 + index("0123456789ABCDEF", substr(text, i, 1)) - 1
    return value
}

function set(property, value,    ends, count, at) {
    count = split($1, ends, /\.\./)
    for (at = hex(ends[1]); at <= hex(ends[count]); at++)
        property[at] = value
}

function traits(at) {
    return at in allowed ? direction[at] + joining[at] + kind[at] : 0
}

function entry(at, bits) {
    printf "%s0x%08x,", entries++ % 9 ? " " : "\n", at * 2048 + bits
}

BEGIN {
    FS = " *; *"
    split("L 1 R 2 AL 2 AN 3 EN 4 NSM 5", list, " ")
    for (i = 1; i in list; i += 2)
        directions[list[i]] = list[i + 1]
    joinings["L"] = 8; joinings["R"] = 16; joinings["D"] = 24; joinings["T"] = 32
    scripts["Greek"] = 192; scripts["Hebrew"] = 256
    scripts["Hiragana"] = scripts["Katakana"] = scripts["Han"] = 320
}

FNR == 1 && FILENAME ~ /Scripts/ { version = $0; gsub(/^.*-|\.txt$/, "", version) }
{ sub(/ *#.*/, "") }
NF < 2 { next }

FILENAME ~ /Idna/ && ($2 == "deviation" || ($2 == "valid" && $4 !~ /V8/)) { set(allowed, 1) }
FILENAME ~ /BidiClass/ { set(direction, $2 in directions ? directions[$2] : 6) }
FILENAME ~ /JoiningType/ && $2 in joinings { set(joining, joinings[$2]) }
FILENAME ~ /Scripts/ && $2 in scripts { set(kind, scripts[$2]) }
FILENAME ~ /GeneralCategory/ && $2 ~ /^M/ { set(kind, 64) }
FILENAME ~ /CombiningClass/ && $2 == 9 { set(kind, 128) }

# Accents and voicing marks that a normalised name holds inside its letters.
FILENAME ~ /Normalization/ && $2 == "NFC_QC" && $1 ~ /^(03|3099)/ { set(composing, 1) }

END {
    delete allowed[hex("2E")]
    for (at in composing)
        delete allowed[at]
    printf "/* Made by format_idna.awk from the Unicode Character Database %s. Do not edit.\n", version
    printf " * The data is copyright Unicode, Inc., under the Unicode License: https://www.unicode.org/license.txt */"
    for (at = 0; at <= 1114111; at = next_at) {
        bits = traits(at)
        for (next_at = at + 1; next_at <= 1114111 && traits(next_at) == bits; )
            next_at++
        if (bits && next_at == at + 1 && !traits(at + 1) && traits(at + 2) == bits) {
            while (!traits(next_at) && traits(next_at + 1) == bits)
                next_at += 2
            bits += 512
        }
        entry(at, bits)
    }
    print ""
}
