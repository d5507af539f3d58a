// Generated parsers from C++17. It throws nothing, and builds with -fno-exceptions.
#ifndef TENON_HPP
#define TENON_HPP

#include <cstdlib>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>

#include "tenon.h"

namespace tenon
{

constexpr std::string_view view(tenon_string text) noexcept
{
    return {text.data, text.size};
}

constexpr std::string_view view(tenon_json text) noexcept
{
    return {text.data, text.size};
}

// The text must outlive the value that it is put in.
constexpr tenon_string string(std::string_view text) noexcept
{
    return {text.data(), text.size()};
}

struct violation_list {
    const tenon_violation *items;
    size_t count;
};

template <class Value> using parse_function = tenon_status(tenon_parser *, const char *, size_t, Value *);

// A verdict, with the memory that its value or violations lie in. It can be moved, but not copied.
template <class Value> class [[nodiscard]] result
{
  public:
    // Of the options, the fields that tenon_parser calls yours are used.
    result(parse_function<Value> *parse, std::string_view json, const tenon_parser &options) noexcept
        : parser_(options)
    {
        size_t size = TENON_MEMORY_FOR(json.size(), json.size() + 256);

        parser_.needs_all_violations = true;
        for (; status_ == TENON_OUT_OF_MEMORY && take_memory(size);
             size = size > SIZE_MAX / 2 ? SIZE_MAX : 2 * size)
            status_ = parse(&parser_, json.data(), json.size(), &value_);
    }

    explicit operator bool() const noexcept
    {
        return status_ == TENON_ACCEPTED;
    }
    tenon_status status() const noexcept
    {
        return status_;
    }

    // Zeroed unless it was accepted. A temporary gives none, since its memory is about to go.
    const Value &operator*() const &noexcept
    {
        return value_;
    }
    const Value &operator*() const && = delete;
    const Value *operator->() const noexcept
    {
        return &value_;
    }

    violation_list violations() const &noexcept
    {
        return {parser_.violations, parser_.violation_count};
    }
    violation_list violations() const && = delete;

    // For tenon_print_violations, more_violations and misuse.
    const tenon_parser &parser() const noexcept
    {
        return parser_;
    }

  private:
    struct release {
        void operator()(unsigned char *memory) const noexcept
        {
            std::free(memory);
        }
    };

    bool take_memory(size_t size) noexcept
    {
        memory_.reset();
        memory_.reset(size < SIZE_MAX ? static_cast<unsigned char *>(std::malloc(size)) : nullptr);
        parser_.memory = memory_.get();
        parser_.capacity = memory_ ? size : 0;
        tenon_parser_reset(&parser_);
        return memory_ != nullptr;
    }

    std::unique_ptr<unsigned char, release> memory_;
    tenon_parser parser_;
    tenon_status status_ = TENON_OUT_OF_MEMORY;
    Value value_{};
};

// A parser with no memory, in which to set a route, evidence or limits for parse.
inline tenon_parser options() noexcept
{
    tenon_parser parser;

    tenon_parser_init(&parser, nullptr, 0);
    return parser;
}

// tenon::parse(invoice_parse, json)
template <class Value>
result<Value> parse(parse_function<Value> *function, std::string_view json,
                    const tenon_parser &with = options()) noexcept
{
    return {function, json, with};
}

namespace detail
{

template <class List>
using items_of = std::enable_if_t<std::is_pointer_v<decltype(List::items)> &&
                                      std::is_same_v<decltype(List::count), size_t>,
                                  decltype(List::items)>;

template <class Holder, class Member, class IsNull>
constexpr std::optional<Member> optional(const Holder &holder, bool has, const Member &member,
                                         IsNull is_null) noexcept
{
    if constexpr (std::is_invocable_v<IsNull, const Holder &>)
        has = has && !is_null(holder);
    return has ? std::optional<Member>(member) : std::nullopt;
}

} // namespace detail

template <class List> constexpr detail::items_of<List> begin(const List &list) noexcept
{
    return list.items;
}

template <class List> constexpr detail::items_of<List> end(const List &list) noexcept
{
    return list.items + list.count;
}

} // namespace tenon

// Generated lists are in the global namespace, which is where a range for looks.
using tenon::begin;
using tenon::end;

// A std::optional of the member: empty if it was absent or null.
#define TENON_OPTIONAL(holder, member)                    \
    ::tenon::detail::optional(                            \
        (holder), (holder).has_##member, (holder).member, \
        [](const auto &in) -> decltype(+in.member##_is_null) { return in.member##_is_null; })

#endif
