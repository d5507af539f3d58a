// jansson builds a tree, refusing duplicate keys, NUL and trailing content. The struct is filled from that.
#include "mappings.hpp"
#include "subjects.h"

#include <jansson.h>

namespace
{

struct reader {
    using value = json_t *;

    struct object {
        value fields;
        size_t taken;
    };

    arena memory;

    tenon_string keep(const char *data, size_t size)
    {
        tenon_string text = {static_cast<char *>(std::memcpy(memory.next, data, size + 1)), size};

        memory.next += size + 1;
        return text;
    }

    bool string(value from, tenon_string &out, size_t max_length)
    {
        if (!json_is_string(from))
            return false;
        out = keep(json_string_value(from), json_string_length(from));
        return fits(out, max_length);
    }

    static bool integer(value from, int64_t &out, int64_t low, int64_t high)
    {
        out = json_integer_value(from);
        return (json_is_integer(from) || (json_is_real(from) && whole(json_real_value(from), out))) &&
               out >= low && out <= high;
    }

    static bool number(value from, double &out, double low, double high)
    {
        out = json_number_value(from);
        return json_is_number(from) && out >= low && out <= high;
    }

    static bool boolean(value from, bool &out)
    {
        out = json_is_true(from);
        return json_is_boolean(from);
    }

    static bool is_null(value from)
    {
        return json_is_null(from);
    }

    template <class Enum, size_t Count>
    static bool one_of(value from, Enum &out, const std::string_view (&names)[Count])
    {
        auto found =
            std::find(names, names + Count, view({json_string_value(from), json_string_length(from)}));

        if (found < names + Count)
            out = Enum(found - names + 1);
        return found < names + Count;
    }

    template <size_t Most, class List> bool array(value from, List &out, auto read)
    {
        item_of<List> items[Most];
        size_t count = json_array_size(from);

        if (!json_is_array(from) || count > Most)
            return false;
        for (size_t i = 0; i < count; i++) {
            if (!read(json_array_get(from, i), items[i]))
                return false;
        }
        memory.keep(out, items, count);
        return true;
    }

    static value take(object &from, std::string_view key)
    {
        value found = json_object_getn(from.fields, key.data(), key.size());

        from.taken += found != nullptr;
        return found;
    }

    static bool members(object &from, auto... member)
    {
        auto read = [&](auto &one) {
            value found = take(from, one.key);

            return found ? one.read(found) : !one.required;
        };

        return json_is_object(from.fields) && (read(member) && ...) &&
               from.taken == json_object_size(from.fields);
    }

    static bool record(value from, auto... member)
    {
        object fields = {from, 0};

        return members(fields, member...);
    }

    static bool tag(value from, std::string_view key, auto &out, const auto &names, object &rest)
    {
        rest = {from, 0};
        return one_of(take(rest, key), out, names);
    }

    template <size_t Most, class List> bool map(value from, List &out, auto read)
    {
        item_of<List> entries[Most];
        size_t count = 0;

        if (!json_is_object(from) || json_object_size(from) > Most)
            return false;
        for (void *at = json_object_iter(from); at; at = json_object_iter_next(from, at)) {
            entries[count].key = keep(json_object_iter_key(at), json_object_iter_key_len(at));
            if (!read(json_object_iter_value(at), entries[count++].value))
                return false;
        }
        memory.keep(out, entries, count);
        return true;
    }

    static bool table(value from, const auto &known, auto read)
    {
        object fields = {from, 0};

        return std::ranges::all_of(known, [&](auto &one) { return read(take(fields, one.key), one); }) &&
               fields.taken == json_object_size(from);
    }
};

} // namespace

#define DEFINE_PEER(name, schema, route)                                           \
    bool name##_by_jansson(const char *json, size_t size, char *memory, void *out) \
    {                                                                              \
        reader r{{memory}};                                                        \
        json_t *tree = json_loadb(json, size, JSON_REJECT_DUPLICATES, nullptr);    \
        bool accepted = read_##name(r, tree, *static_cast<struct schema *>(out));  \
                                                                                   \
        json_decref(tree);                                                         \
        return accepted;                                                           \
    }
EACH_SUBJECT(DEFINE_PEER)
