# Prints unicode_table.inc from the Unicode Character Database: see `make unicode-table`.
# Each property is a row of its names and its ranges, which unicode.c decodes.

function hex(text,    i, value) {
    for (i = 1; i <= length(text); i++)
        value = value * 16 + index("0123456789ABCDEF", substr(text, i, 1)) - 1
    return value
}

# Base 24, lowest digit first: a capital if more digits follow, else a small letter.
function encode(number,    text) {
    for (; number >= 24; number = int(number / 24))
        text = text sprintf("%c", 65 + number % 24)
    return text sprintf("%c", 97 + number)
}

function flush(key) {
    ranges[key] = ranges[key] encode(first[key] - written[key]) encode(last[key] - first[key])
    written[key] = last[key]
}

function add(key, from, to) {
    if (!(key in first))
        order[++count] = key
    else if (from != last[key] + 1)
        flush(key)
    else
        from = first[key]
    first[key] = from
    last[key] = to
}

function name(kind, value, from,    i) {
    for (i = from; i <= NF; i++)
        if (i == from || $i != $(i - 1))
            names[kind, value] = names[kind, value] " " $i
}

BEGIN {
    FS = " *; *"
    split("ASCII_Hex_Digit Alphabetic Bidi_Control Case_Ignorable Cased Dash Default_Ignorable_Code_Point " \
          "Diacritic Emoji Emoji_Component Emoji_Modifier Emoji_Modifier_Base Emoji_Presentation " \
          "Extended_Pictographic Hex_Digit ID_Continue ID_Start Ideographic Join_Control Lowercase Math " \
          "Noncharacter_Code_Point Pattern_Syntax Pattern_White_Space Quotation_Mark Regional_Indicator " \
          "Sentence_Terminal Terminal_Punctuation Unified_Ideograph Uppercase Variation_Selector White_Space " \
          "XID_Continue XID_Start", list, " ")
    for (i in list)
        wanted[list[i]] = 1
}

FNR == 1 && FILENAME ~ /Scripts/ { version = $0; gsub(/^.*-|\.txt$/, "", version) }
{ sub(/ *#.*/, "") }
NF < 2 { next }

FILENAME ~ /PropertyAliases/ { name("BINARY", $2, 1); next }
FILENAME ~ /PropertyValueAliases/ {
    if ($1 == "sc")
        name("SCRIPT", $3, 2)
    if ($1 == "gc")
        name("CATEGORY", $2, 2)
    if ($1 == "gc" && $2 ~ /^(.|LC)$/)
        groups[++group_count] = $2
    next
}

{
    kind = FILENAME ~ /GeneralCategory/ ? "CATEGORY" : FILENAME ~ /Scripts/ ? "SCRIPT" : "BINARY"
    ends = split($1, end, /\.\./)
    if (kind != "BINARY" || $2 in wanted)
        add(kind SUBSEP $2, hex(end[1]), hex(end[ends]))
}

END {
    print "/* Made by unicode_table.awk from the Unicode Character Database " version ". Do not edit."
    print " * The data is copyright Unicode, Inc., under the Unicode License: https://www.unicode.org/license.txt */"
    for (i = 1; i <= group_count; i++)
        printf "{CATEGORY_GROUP, \"%s \", \"\"},\n", names["CATEGORY", groups[i]]
    for (i = 1; i <= count; i++) {
        flush(key = order[i])
        printf "{%s, \"%s \",", substr(key, 1, index(key, SUBSEP) - 1), names[key]
        for (at = 1; at <= length(ranges[key]); at += 104)
            printf "%s\"%s\"", (length(ranges[key]) > 50 ? "\n " : " "), substr(ranges[key], at, 104)
        print "},"
    }
}
