// simdjson On-Demand at its best: one parser for all documents, input that is padded already, keys and enums
// compared raw, and strings unescaped straight into the arena.
#include "mappings.hpp"
#include "subjects.h"

#include <bitset>
#include <simdjson.h>

namespace
{

namespace ondemand = simdjson::ondemand;

ondemand::parser parser;

// Reads past a shorter string, into what follows it or the padding.
ALWAYS_INLINE bool raw_equals(const char *raw, std::string_view text)
{
    return std::memcmp(raw, text.data(), text.size()) == 0 && raw[text.size()] == '"';
}

// The same for a text that is not constant.
ALWAYS_INLINE bool raw_equals_short(const char *raw, std::string_view text)
{
    return starts_alike(raw, text) && raw[text.size()] == '"';
}

struct reader {
    using value = ondemand::value;

    struct object {
        ondemand::object_iterator next, end;
        std::string_view tag; // a key that was read out of turn, and may come once
    };

    arena memory;

    ALWAYS_INLINE bool unescape(ondemand::raw_json_string raw, tenon_string &out)
    {
        auto *next = reinterpret_cast<uint8_t *>(memory.next);
        std::string_view text;

        if (parser.unescape(raw, next).get(text))
            return false;
        *next = '\0';
        memory.next += text.size() + 1;
        out = {text.data(), text.size()};
        // Only an escape can bring a NUL, and any escape moves the closing quote.
        return (raw.raw()[out.size] == '"' && raw.raw()[ptrdiff_t(out.size) - 1] != '\\') ||
               !std::memchr(out.data, 0, out.size);
    }

    // The text without its escapes, in spare memory, to be compared raw again. Null if that cannot help.
    [[gnu::noinline, gnu::cold]] static const char *respell(char *spare, const char *raw)
    {
        tenon_string text;

        if (raw == spare || !reader{{spare}}.unescape(reinterpret_cast<const uint8_t *>(raw), text) ||
            std::memchr(text.data, '"', text.size))
            return nullptr;
        spare[text.size] = '"';
        return spare;
    }

    ALWAYS_INLINE bool string(value from, tenon_string &out, size_t max_length)
    {
        ondemand::raw_json_string raw;

        return !from.get_raw_json_string().get(raw) && unescape(raw, out) && fits(out, max_length);
    }

    ALWAYS_INLINE bool integer(value from, int64_t &out, int64_t low, int64_t high)
    {
        double real;

        if (from.get_int64().get(out)) [[unlikely]] {
            if (from.get_double().get(real) || !whole(real, out))
                return false;
        }
        return out >= low && out <= high;
    }

    ALWAYS_INLINE bool number(value from, double &out, double low, double high)
    {
        return !from.get_double().get(out) && out >= low && out <= high;
    }

    ALWAYS_INLINE bool boolean(value from, bool &out)
    {
        return !from.get_bool().get(out);
    }

    ALWAYS_INLINE bool is_null(value &from)
    {
        bool null;

        return !from.is_null().get(null) && null;
    }

    template <class Enum, size_t Count>
    ALWAYS_INLINE bool one_of(value from, Enum &out, const std::string_view (&names)[Count])
    {
        ondemand::raw_json_string raw;

        if (from.get_raw_json_string().get(raw))
            return false;
        for (const char *text = raw.raw(); text; text = respell(memory.next, text)) {
#pragma GCC unroll 8
            for (size_t i = 0; i < Count; i++) {
                if (raw_equals(text, names[i]))
                    return out = Enum(i + 1), true;
            }
        }
        return false;
    }

    template <size_t Most, class List> ALWAYS_INLINE bool array(value from, List &out, auto read)
    {
        item_of<List> items[Most];
        ondemand::array elements;
        size_t count = 0;

        if (from.get_array().get(elements))
            return false;
        for (auto element : elements) {
            value item;

            if (element.get(item) || count == Most || !read(item, items[count++]))
                return false;
        }
        memory.keep(out, items, count);
        return true;
    }

    ALWAYS_INLINE static bool start(ondemand::object &fields, object &out)
    {
        return !fields.begin().get(out.next) && !fields.end().get(out.end);
    }

    ALWAYS_INLINE static bool open(auto &from, object &out)
    {
        ondemand::object fields;

        return !from.get_object().get(fields) && start(fields, out);
    }

    ALWAYS_INLINE static bool each_field(object &fields, auto visit)
    {
        for (; fields.next != fields.end; ++fields.next) {
            ondemand::field field;

            if ((*fields.next).get(field) || !visit(field.key(), field.value()))
                return false;
        }
        return true;
    }

    template <size_t... I>
    ALWAYS_INLINE bool indexed_members(object &fields, std::index_sequence<I...>, auto... member)
    {
        const unsigned needed = ((unsigned(member.required) << I) | ...);
        unsigned seen = 0;
        auto visit = [&](ondemand::raw_json_string key, value from) __attribute__((always_inline))
        {
            const char *text = key.raw();
            bool valid;

            while (!((raw_equals(text, member.key) &&
                      (valid = (seen ^= 1u << I) >> I & 1 && member.read(from), true)) ||
                     ...)) {
                if (!fields.tag.empty() && raw_equals(text, fields.tag))
                    return fields.tag = {}, true;
                if (!(text = respell(memory.next, text)))
                    return false;
            }
            return valid;
        };

        return each_field(fields, visit) && (seen & needed) == needed;
    }

    ALWAYS_INLINE bool members(object &fields, auto... member)
    {
        return indexed_members(fields, std::make_index_sequence<sizeof...(member)>(), member...);
    }

    ALWAYS_INLINE bool record(auto from, auto... member)
    {
        object fields;

        return open(from, fields) && members(fields, member...);
    }

    // A tag that comes first costs nothing more. Otherwise the object is read twice.
    ALWAYS_INLINE bool tag(value from, std::string_view key, auto &out, const auto &names, object &rest)
    {
        ondemand::object fields;
        bool first = true;

        if (from.get_object().get(fields) || !start(fields, rest))
            return false;
        for (; rest.next != rest.end; ++rest.next, first = false) {
            ondemand::field field;

            if ((*rest.next).get(field))
                return false;
            if (!raw_equals(field.key().raw(), key)) [[unlikely]] {
                const char *text = respell(memory.next, field.key().raw());

                if (!text || !raw_equals(text, key))
                    continue;
            }
            if (!one_of(field.value(), out, names))
                return false;
            if (first) [[likely]]
                return ++rest.next, true;
            rest.tag = key;
            return !fields.reset().error() && start(fields, rest);
        }
        return false;
    }

    template <size_t Most, class List> ALWAYS_INLINE bool map(value from, List &out, auto read)
    {
        item_of<List> entries[Most], *entry = entries;
        key_set<Most> keys;
        object fields;
        auto visit = [&](ondemand::raw_json_string key, value item) __attribute__((always_inline))
        {
            return entry < entries + Most && unescape(key, entry->key) && keys.add_next(entries) &&
                   read(item, entry++->value);
        };

        if (!open(from, fields) || !each_field(fields, visit))
            return false;
        memory.keep(out, entries, size_t(entry - entries));
        return true;
    }

    // Many members, all required. Each key is first taken for the one after the last.
    template <class Member, size_t Count>
    ALWAYS_INLINE bool table(auto from, const Member (&known)[Count], auto read)
    {
        std::bitset<Count> seen;
        size_t index = 0;
        object fields;

        return open(from, fields) &&
               each_field(
                   fields,
                   [&](ondemand::raw_json_string key, value item) __attribute__((always_inline)) {
                       if (index == Count || !raw_equals_short(key.raw(), known[index].key)) [[unlikely]] {
                           tenon_string name;

                           if (!unescape(key, name))
                               return false;
                           index = size_t(std::ranges::find(known, view(name), &Member::key) - known);
                       }
                       if (index == Count || seen[index])
                           return false;
                       seen[index] = true;
                       return read(item, known[index++]);
                   }) &&
               seen.all();
    }
};

} // namespace

#define DEFINE_PEER(name, schema, route)                                                                     \
    [[gnu::flatten]] bool name##_by_simdjson(const char *json, size_t size, char *memory, void *out)         \
    {                                                                                                        \
        reader r{{memory}};                                                                                  \
        ondemand::document document;                                                                         \
                                                                                                             \
        return !parser.iterate(json, size, size + DOCUMENT_PADDING).get(document) &&                         \
               read_##name(r, ondemand::document_reference(document), *static_cast<struct schema *>(out)) && \
               document.at_end();                                                                            \
    }
EACH_SUBJECT(DEFINE_PEER)
