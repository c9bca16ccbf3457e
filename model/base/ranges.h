#pragma once

// The standard containers and algorithms, which every layer uses, and two shorthands for them.

#include <QStringList>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <deque>
#include <format>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lapidary {

/// Returns `function(item)` for each of `items`.
auto mapToVector(auto&& items, const auto& function)
{
    return std::vector(std::from_range, items | std::views::transform(function));
}

QStringList mapToStrings(auto&& items, const auto& function)
{
    QStringList strings;
    for (auto&& item : items)
        strings << std::invoke(function, item);
    return strings;
}

} // namespace lapidary
