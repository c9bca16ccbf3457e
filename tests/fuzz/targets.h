#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace lapidary::test {

/// A parser under test. For any input, it must return or throw a parse error.
struct FuzzTarget {
    std::function<void(std::string_view bytes)> parseBytes;
    std::vector<std::string> seeds;
};

const std::map<std::string, FuzzTarget>& getFuzzTargets();

} // namespace lapidary::test
