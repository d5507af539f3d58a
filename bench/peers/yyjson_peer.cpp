// yyjson builds a tree in the arena, and the struct is filled from that. Strings stay where it decoded them.
#include "mappings.hpp"
#include "subjects.h"

#include <bitset>
#include <yyjson.h>

namespace
{

constexpr size_t pool_size = 8 << 20;

ALWAYS_INLINE std::string_view text_of(yyjson_val *string)
{
    return {unsafe_yyjson_get_str(string), unsafe_yyjson_get_len(string)};
}

struct reader {
    using value = yyjson_val *;

    struct object {
        value fields;
        value tag; // a key that was read out of turn
    };

    arena memory;

    // Only an escape can bring a NUL.
    ALWAYS_INLINE static bool string(value from, tenon_string &out, size_t max_length)
    {
        if (!unsafe_yyjson_is_str(from))
            return false;
        out = {unsafe_yyjson_get_str(from), unsafe_yyjson_get_len(from)};
        return (unsafe_yyjson_get_subtype(from) == YYJSON_SUBTYPE_NOESC ||
                !std::memchr(out.data, 0, out.size)) &&
               fits(out, max_length);
    }

    ALWAYS_INLINE static bool integer(value from, int64_t &out, int64_t low, int64_t high)
    {
        if (unsafe_yyjson_is_int(from)) [[likely]]
            out = unsafe_yyjson_get_sint(from);
        else if (!unsafe_yyjson_is_real(from) || !whole(unsafe_yyjson_get_real(from), out))
            return false;
        return out >= low && out <= high;
    }

    ALWAYS_INLINE static bool number(value from, double &out, double low, double high)
    {
        out = unsafe_yyjson_get_num(from);
        return unsafe_yyjson_is_num(from) && out >= low && out <= high;
    }

    ALWAYS_INLINE static bool boolean(value from, bool &out)
    {
        out = unsafe_yyjson_is_true(from);
        return unsafe_yyjson_is_bool(from);
    }

    ALWAYS_INLINE static bool is_null(value from)
    {
        return unsafe_yyjson_is_null(from);
    }

    template <class Enum, size_t Count>
    ALWAYS_INLINE static bool one_of(value from, Enum &out, const std::string_view (&names)[Count])
    {
        if (!unsafe_yyjson_is_str(from))
            return false;
#pragma GCC unroll 8
        for (size_t i = 0; i < Count; i++) {
            if (text_of(from) == names[i])
                return out = Enum(i + 1), true;
        }
        return false;
    }

    // The tree knows the count, so items go straight to their place.
    template <class List> ALWAYS_INLINE item_of<List> *reserve(List &out, size_t count)
    {
        auto *items = memory.take<item_of<List>>(count);

        out = {items, count};
        return items;
    }

    template <size_t Most, class List> ALWAYS_INLINE bool array(value from, List &out, auto read)
    {
        size_t count = unsafe_yyjson_get_len(from);

        if (!unsafe_yyjson_is_arr(from) || count > Most)
            return false;

        auto *items = reserve(out, count);
        value item = unsafe_yyjson_get_first(from);

        for (size_t i = 0; i < count; i++, item = unsafe_yyjson_get_next(item)) {
            if (!read(item, items[i]))
                return false;
        }
        return true;
    }

    ALWAYS_INLINE static bool each_field(value from, auto visit)
    {
        value key = unsafe_yyjson_get_first(from);

        if (!unsafe_yyjson_is_obj(from))
            return false;
        for (size_t left = unsafe_yyjson_get_len(from); left > 0;
             left--, key = unsafe_yyjson_get_next(key + 1)) {
            if (!visit(key, key + 1))
                return false;
        }
        return true;
    }

    template <size_t... I>
    ALWAYS_INLINE static bool indexed_members(object from, std::index_sequence<I...>, auto... member)
    {
        const unsigned needed = ((unsigned(member.required) << I) | ...);
        unsigned seen = 0;
        auto visit = [&](value key, value item) __attribute__((always_inline))
        {
            bool valid = key == from.tag;

            (void)(valid || ((text_of(key) == member.key &&
                              (valid = (seen ^= 1u << I) >> I & 1 && member.read(item), true)) ||
                             ...));
            return valid;
        };

        return each_field(from.fields, visit) && (seen & needed) == needed;
    }

    ALWAYS_INLINE static bool members(object from, auto... member)
    {
        return indexed_members(from, std::make_index_sequence<sizeof...(member)>(), member...);
    }

    ALWAYS_INLINE static bool record(value from, auto... member)
    {
        return members({from, nullptr}, member...);
    }

    ALWAYS_INLINE static bool tag(value from, std::string_view key, auto &out, const auto &names,
                                  object &rest)
    {
        value found = yyjson_obj_getn(from, key.data(), key.size());

        if (!found)
            return false;
        rest = {from, found - 1};
        return one_of(found, out, names);
    }

    template <size_t Most, class List> ALWAYS_INLINE bool map(value from, List &out, auto read)
    {
        if (!unsafe_yyjson_is_obj(from) || unsafe_yyjson_get_len(from) > Most)
            return false;

        auto *entries = reserve(out, unsafe_yyjson_get_len(from)), *entry = entries;
        key_set<Most> keys;

        return each_field(
            from, [&](value key, value item) __attribute__((always_inline)) {
                return string(key, entry->key, any_length) && keys.add_next(entries) &&
                       read(item, entry++->value);
            });
    }

    // Many members, all required. Each key is first taken for the one after the last.
    template <class Member, size_t Count>
    ALWAYS_INLINE static bool table(value from, const Member (&known)[Count], auto read)
    {
        std::bitset<Count> seen;
        size_t index = 0;
        auto visit = [&](value key, value item) __attribute__((always_inline))
        {
            if (index == Count || text_of(key).size() != known[index].key.size() ||
                !starts_alike(text_of(key).data(), known[index].key)) [[unlikely]]
                index = size_t(std::ranges::find(known, text_of(key), &Member::key) - known);
            if (index == Count || seen[index])
                return false;
            seen[index] = true;
            return read(item, known[index++]);
        };

        return each_field(from, visit) && seen.all();
    }
};

yyjson_val *load(const char *json, size_t size, char *pool)
{
    yyjson_alc allocator;

    yyjson_alc_pool_init(&allocator, pool, pool_size);
    return yyjson_doc_get_root(yyjson_read_opts(const_cast<char *>(json), size, 0, &allocator, nullptr));
}

} // namespace

#define DEFINE_PEER(name, schema, route)                                                           \
    [[gnu::flatten]] bool name##_by_yyjson(const char *json, size_t size, char *memory, void *out) \
    {                                                                                              \
        reader r{{memory + pool_size}};                                                            \
        yyjson_val *tree = load(json, size, memory);                                               \
                                                                                                   \
        return tree && read_##name(r, tree, *static_cast<struct schema *>(out));                   \
    }
EACH_SUBJECT(DEFINE_PEER)
