// What the peers share: the arena that owns a result, and the description of an object's members.
#ifndef BENCH_PEERS_COMMON_HPP
#define BENCH_PEERS_COMMON_HPP

#include "tenon.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string_view>
#include <type_traits>

#define ALWAYS_INLINE [[gnu::always_inline]] inline

struct arena {
    char *next;

    // Items gather on the stack and are copied once, which beats counting them first.
    template <class List, class Item> ALWAYS_INLINE void keep(List &list, const Item *items, size_t count)
    {
        next += -reinterpret_cast<uintptr_t>(next) % alignof(Item);
        list.items = static_cast<const Item *>(std::memcpy(next, items, count * sizeof(Item)));
        list.count = count;
        next += count * sizeof(Item);
    }
};

template <class List> using item_of = std::remove_cvref_t<decltype(*List::items)>;

template <class Read> struct member {
    std::string_view key;
    bool required;
    Read read;
};

template <class Read> ALWAYS_INLINE member<Read> required(std::string_view key, Read read)
{
    return {key, true, read};
}

template <class Read> ALWAYS_INLINE member<Read> optional(std::string_view key, Read read)
{
    return {key, false, read};
}

inline std::string_view view(tenon_string text)
{
    return {text.data, text.size};
}

// Counts code points only when the bytes alone are too many.
ALWAYS_INLINE bool fits(tenon_string text, size_t max_length)
{
    auto starts = [](char byte) { return (byte & 0xc0) != 0x80; };

    return text.size <= max_length ||
           size_t(std::count_if(text.data, text.data + text.size, starts)) <= max_length;
}

// JSON Schema counts 1.0 as an integer.
inline bool whole(double number, int64_t &out)
{
    if (!(std::fabs(number) < 0x1p53))
        return false;
    out = int64_t(number);
    return double(out) == number;
}

#endif
