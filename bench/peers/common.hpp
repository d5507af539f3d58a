// What the peers share: the arena that owns a result, and the description of an object's members.
#ifndef BENCH_PEERS_COMMON_HPP
#define BENCH_PEERS_COMMON_HPP

#include "tenon.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <utility>

#define ALWAYS_INLINE [[gnu::always_inline]] inline

struct arena {
    char *next;

    template <class Item> ALWAYS_INLINE Item *take(size_t count)
    {
        next += -reinterpret_cast<uintptr_t>(next) % alignof(Item);
        return reinterpret_cast<Item *>(std::exchange(next, next + count * sizeof(Item)));
    }

    // Items gather on the stack and are copied once, which beats counting them first.
    template <class List, class Item> ALWAYS_INLINE void keep(List &list, const Item *items, size_t count)
    {
        list.items = static_cast<const Item *>(std::memcpy(take<Item>(count), items, count * sizeof(Item)));
        list.count = count;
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

// For a text that is not constant. It needs no call if that has 8 to 16 bytes.
ALWAYS_INLINE bool starts_alike(const char *at, std::string_view text)
{
    auto same = [&](size_t offset, size_t size) {
        return std::memcmp(at + offset, text.data() + offset, size) == 0;
    };

    return text.size() < 8 || text.size() > 16 ? same(0, text.size())
                                               : same(0, 8) && same(text.size() - 8, 8);
}

// A map's duplicate keys show in a small hash table on the stack.
template <size_t Most> struct key_set {
    static_assert(Most < 255);
    uint8_t slots[256] = {}, count = 0;

    ALWAYS_INLINE static uint8_t hash(std::string_view name)
    {
        uint32_t head = uint8_t(name.data()[0]), tail = 0;

        if (name.size() >= 4) {
            std::memcpy(&head, name.data(), 4);
            std::memcpy(&tail, name.data() + name.size() - 4, 4);
        }
        return uint8_t(((uint64_t(head) << 32 | tail) + name.size()) * 0x9e3779b97f4a7c15u >> 56);
    }

    // False if the key of entries[count] is that of an earlier one.
    ALWAYS_INLINE bool add_next(const auto *entries)
    {
        std::string_view name = view(entries[count].key);
        uint8_t slot = hash(name);

        for (; slots[slot]; slot++) {
            if (view(entries[slots[slot] - 1].key) == name)
                return false;
        }
        slots[slot] = ++count;
        return true;
    }
};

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
