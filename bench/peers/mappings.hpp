// Each schema as hand-written calls of a peer's reader. With constant keys and bounds, they compile to
// straight code.
#ifndef BENCH_PEERS_MAPPINGS_HPP
#define BENCH_PEERS_MAPPINGS_HPP

#include "matchers.hpp"
#include "schemas.h"

// A function that reads the value v.
#define READ(expression)                       \
    [&](auto v) __attribute__((always_inline)) \
    {                                          \
        return expression;                     \
    }
#define READ_ITEM(expression)                              \
    [&](auto v, auto &item) __attribute__((always_inline)) \
    {                                                      \
        return expression;                                 \
    }

constexpr size_t any_length = SIZE_MAX;
constexpr std::string_view severities[] = {"low", "medium", "high", "critical"};
constexpr std::string_view kinds[] = {"observation", "inference"};
constexpr std::string_view labels[] = {"person", "car", "bicycle", "dog", "traffic_light", "truck"};
constexpr std::string_view step_types[] = {"search", "click", "answer"};

template <size_t Most> ALWAYS_INLINE bool read_strings(auto &r, auto value, auto &out, size_t max_length)
{
    return r.template array<Most>(value, out, READ_ITEM(r.string(v, item, max_length)));
}

ALWAYS_INLINE bool read_invoice(auto &r, auto value, invoice &out)
{
    return r.record(value, required("vendor", READ(r.string(v, out.vendor, 128))),
                    required("total_cents", READ(r.integer(v, out.total_cents, 0, 1000000000))),
                    required("line_items", READ(read_strings<64>(r, v, out.line_items, 256))));
}

ALWAYS_INLINE bool read_citation(auto &r, auto value, auto &out)
{
    return r.record(value, required("evidence_id", READ(r.string(v, out.evidence_id, 64))),
                    required("locator", READ(r.string(v, out.locator, 256))));
}

ALWAYS_INLINE bool read_claim(auto &r, auto value, auto &out)
{
    return r.record(value, required("id", READ(r.string(v, out.id, 64))),
                    required("kind", READ(r.one_of(v, out.kind, kinds))),
                    required("statement", READ(r.string(v, out.statement, 1024))),
                    required("confidence_bps", READ(r.integer(v, out.confidence_bps, 0, 10000))),
                    required("citations", READ(r.template array<16>(v, out.citations,
                                                                    READ_ITEM(read_citation(r, v, item))))));
}

ALWAYS_INLINE bool read_root_cause(auto &r, auto value, auto &out)
{
    return r.record(value, required("statement", READ(r.string(v, out.statement, 1024))),
                    required("claim_ids", READ(read_strings<32>(r, v, out.claim_ids, 64))));
}

ALWAYS_INLINE bool read_unknown(auto &r, auto value, auto &out)
{
    return r.record(
        value, required("question", READ(r.string(v, out.question, 1024))),
        required("attempted_evidence_ids", READ(read_strings<32>(r, v, out.attempted_evidence_ids, 64))));
}

ALWAYS_INLINE bool read_incident(auto &r, auto value, incident &out)
{
    return r.record(
        value, required("schema_version", READ(r.integer(v, out.schema_version, 1, 1000))),
        required("summary", READ(r.string(v, out.summary, 2048))),
        required("severity", READ(r.one_of(v, out.severity, severities))),
        required("claims", READ(r.template array<512>(v, out.claims, READ_ITEM(read_claim(r, v, item))))),
        required("root_cause",
                 READ(!(out.has_root_cause = !r.is_null(v)) || read_root_cause(r, v, out.root_cause))),
        required("unknowns",
                 READ(r.template array<128>(v, out.unknowns, READ_ITEM(read_unknown(r, v, item))))));
}

ALWAYS_INLINE bool read_box(auto &r, auto value, auto &out)
{
    return r.record(value, required("x", READ(r.number(v, out.x, 0, 4096))),
                    required("y", READ(r.number(v, out.y, 0, 4096))),
                    required("w", READ(r.number(v, out.w, 0, 4096))),
                    required("h", READ(r.number(v, out.h, 0, 4096))));
}

ALWAYS_INLINE bool read_detection(auto &r, auto value, auto &out)
{
    return r.record(value, required("label", READ(r.one_of(v, out.label, labels))),
                    required("score", READ(r.number(v, out.score, 0, 1))),
                    required("box", READ(read_box(r, v, out.box))));
}

ALWAYS_INLINE bool read_detections(auto &r, auto value, detections &out)
{
    return r.record(value, required("image_id", READ(r.string(v, out.image_id, 64))),
                    required("detections", READ(r.template array<256>(
                                               v, out.detections, READ_ITEM(read_detection(r, v, item))))));
}

// In OpenAI's dialect null stands for an absent member.
template <bool NullIsAbsent> ALWAYS_INLINE bool read_contact(auto &r, auto value, auto &out)
{
    auto absent = [&](auto &v, bool &has) { return !(has = !NullIsAbsent || !r.is_null(v)); };

    out = {};
    return r.record(
        value, required("name", READ(r.string(v, out.name, 64))),
        optional("title", READ(absent(v, out.has_title) || r.string(v, out.title, 128))),
        optional("age", READ(absent(v, out.has_age) || r.integer(v, out.age, 0, 150))),
        required("company", READ(!(out.has_company = !r.is_null(v)) || r.string(v, out.company, 128))),
        optional("score", READ(absent(v, out.has_score) || r.number(v, out.score, 0, 1))),
        optional("verified", READ(absent(v, out.has_verified) || r.boolean(v, out.verified))),
        optional("note", READ((out.has_note = true,
                               (out.note_is_null = r.is_null(v)) || r.string(v, out.note, 512)))));
}

template <bool NullIsAbsent = false> ALWAYS_INLINE bool read_contacts(auto &r, auto value, contacts &out)
{
    return r.record(
        value,
        required("contacts", READ(r.template array<64>(v, out.contacts,
                                                       READ_ITEM(read_contact<NullIsAbsent>(r, v, item))))));
}

ALWAYS_INLINE bool read_contacts_openai(auto &r, auto value, contacts &out)
{
    return read_contacts<true>(r, value, out);
}

ALWAYS_INLINE bool read_step(auto &r, auto value, auto &out)
{
    typename std::remove_reference_t<decltype(r)>::object rest;

    if (!r.tag(value, "type", out.tag, step_types, rest))
        return false;
    switch (int(out.tag)) {
    case 1:
        out.as.search.type = decltype(out.as.search.type)(1);
        return r.members(rest, required("query", READ(r.string(v, out.as.search.query, 256))),
                         required("limit", READ(r.integer(v, out.as.search.limit, 1, 100))));
    case 2:
        out.as.click.type = decltype(out.as.click.type)(1);
        return r.members(rest, required("x", READ(r.integer(v, out.as.click.x, 0, 4096))),
                         required("y", READ(r.integer(v, out.as.click.y, 0, 4096))));
    default:
        out.as.answer.type = decltype(out.as.answer.type)(1);
        return r.members(rest, required("text", READ(r.string(v, out.as.answer.text, 1024))),
                         required("confidence", READ(r.number(v, out.as.answer.confidence, 0, 1))));
    }
}

ALWAYS_INLINE bool read_plan(auto &r, auto value, plan &out)
{
    return r.record(
        value, required("steps", READ(r.template array<64>(v, out.steps, READ_ITEM(read_step(r, v, item))))));
}

ALWAYS_INLINE bool read_tallies(auto &r, auto value, tallies &out)
{
    return r.record(
        value, required("labels", READ(r.template map<64>(v, out.labels, READ_ITEM(r.string(v, item, 128))))),
        required("counts",
                 READ(r.template map<64>(v, out.counts, READ_ITEM(r.integer(v, item, 0, 1000000))))));
}

ALWAYS_INLINE bool read_order(auto &r, auto value, auto &out)
{
    return r.record(
        value, required("id", READ(r.string(v, out.id, any_length) && is_uuid(out.id))),
        required("placed_at", READ(r.string(v, out.placed_at, any_length) && is_date_time(out.placed_at))),
        required("due", READ(r.string(v, out.due, any_length) && is_date(out.due))),
        required("client", READ(r.string(v, out.client, any_length) && is_ipv4(out.client))),
        required("sku", READ(r.string(v, out.sku, any_length) && is_sku(out.sku))),
        required("slug", READ(r.string(v, out.slug, any_length) && is_slug(out.slug))));
}

ALWAYS_INLINE bool read_orders(auto &r, auto value, orders &out)
{
    return r.record(value, required("orders", READ(r.template array<64>(v, out.orders,
                                                                        READ_ITEM(read_order(r, v, item))))));
}

ALWAYS_INLINE bool read_embedding(auto &r, auto value, embedding &out)
{
    return r.record(
        value, required("model", READ(r.string(v, out.model, 64))),
        required("values", READ(r.template array<1024>(v, out.values, READ_ITEM(r.number(v, item, -1, 1))))));
}

ALWAYS_INLINE bool read_file(auto &r, auto value, auto &out)
{
    return r.record(value, required("path", READ(r.string(v, out.path, 256))),
                    required("content", READ(r.string(v, out.content, 16384))));
}

ALWAYS_INLINE bool read_patch(auto &r, auto value, patch &out)
{
    return r.record(
        value, required("files", READ(r.template array<16>(v, out.files, READ_ITEM(read_file(r, v, item))))));
}

enum class wide_kind {
    name,
    count,
    ratio,
    enabled
};

struct wide_member {
    std::string_view key;
    wide_kind kind;
    size_t offset;
};

#define WIDE_MEMBER(kind, n)                                      \
    {                                                             \
#kind "_" #n, wide_kind::kind, offsetof(wide, kind##_##n) \
    }
#define WIDE_GROUP(n) \
    WIDE_MEMBER(name, n), WIDE_MEMBER(count, n), WIDE_MEMBER(ratio, n), WIDE_MEMBER(enabled, n)
#define WIDE_TEN(n)                                                                           \
    WIDE_GROUP(n##0), WIDE_GROUP(n##1), WIDE_GROUP(n##2), WIDE_GROUP(n##3), WIDE_GROUP(n##4), \
        WIDE_GROUP(n##5), WIDE_GROUP(n##6), WIDE_GROUP(n##7), WIDE_GROUP(n##8), WIDE_GROUP(n##9)
constexpr wide_member wide_members[] = {WIDE_TEN(0), WIDE_TEN(1), WIDE_TEN(2), WIDE_TEN(3), WIDE_TEN(4)};

ALWAYS_INLINE bool read_wide_member(auto &r, auto value, const wide_member &member, wide &out)
{
    void *place = reinterpret_cast<char *>(&out) + member.offset;

    switch (member.kind) {
    case wide_kind::name:
        return r.string(value, *static_cast<tenon_string *>(place), 64);
    case wide_kind::count:
        return r.integer(value, *static_cast<int64_t *>(place), 0, 1000000);
    case wide_kind::ratio:
        return r.number(value, *static_cast<double *>(place), 0, 1);
    default:
        return r.boolean(value, *static_cast<bool *>(place));
    }
}

ALWAYS_INLINE bool read_wide(auto &r, auto value, wide &out)
{
    return r.table(value, wide_members, READ_ITEM(read_wide_member(r, v, item, out)));
}

#endif
