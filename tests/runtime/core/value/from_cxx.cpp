// Uses each part of tenon.hpp, and prints what it finds for test_cxx.c.
#include <iostream>
#include <string>
#include <vector>

#include "parcel.h"
#include "tenon.hpp"

static std::string parcel_with(const std::string &members)
{
    return R"({"kind":"parcel","version":1000000,"label":"box",)" + members + "}";
}

int main()
{
    std::vector<tenon::result<parcel>> kept;
    std::string stops;

    for (int i = 0; i < 1000; i++)
        stops += R"({"via":"sea","port":""},)";
    kept.push_back(tenon::parse(parcel_parse,
                                parcel_with(R"("tags":["a","b"],"weight":2,"note":null,"stock":{"k":7})")));
    kept.push_back(tenon::parse(parcel_parse, parcel_with(R"("tags":[],"note":"n","stops":[)" + stops +
                                                          R"({"via":"air","sealed":true}])")));
    kept.push_back(tenon::parse(parcel_parse, parcel_with(R"("tags":[1],"size":1)")));

    tenon_parser narrow = tenon::options();

    narrow.max_text_bytes = 2;
    kept.push_back(
        tenon::parse(parcel_parse, R"({"kind":"parcel","version":1000000,"label":"a","tags":[]})", narrow));
    for (const auto &result : kept) {
        std::cout << tenon_status_name(result.status());
        for (const tenon_violation &violation : result.violations())
            std::cout << ' ' << violation.path;
        for (tenon_string tag : result->tags)
            std::cout << ' ' << tenon::view(tag);
        for (const auto &entry : result->stock)
            std::cout << ' ' << tenon::view(entry.key) << '=' << entry.value;
        if (result)
            std::cout << ' ' << TENON_OPTIONAL(*result, weight).value_or(-1) << ' '
                      << tenon::view(TENON_OPTIONAL(*result, note).value_or(TENON_STRING("none"))) << ' '
                      << result->stops.count;
        std::cout << '\n';
    }

    // Memory grows for the violations too, so a short answer gets them all.
    auto faulty = tenon::parse(parcel_parse, R"({"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1})");

    std::cout << faulty.violations().count << '\n';

    parcel built{};
    char text[128];
    size_t size = 0;

    built.label = tenon::string(std::string_view("boxes").substr(0, 3));
    TENON_SET(built, extra) = TENON_JSON("[]");
    if (parcel_write(&built, text, sizeof text, &size) == TENON_WRITTEN)
        std::cout << text << '\n';
}
