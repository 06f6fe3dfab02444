#include "core/base/sort.hpp"

#include <algorithm>
#include <numeric>

namespace kiview {

std::vector<std::size_t> new_order(std::size_t count, const void* context,
                                   bool (*before)(const void*, std::size_t, std::size_t)) {
  std::size_t in_order = 1;
  while (in_order < count && !before(context, in_order, in_order - 1)) ++in_order;
  if (in_order >= count) return {};
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return before(context, a, b); });
  return order;
}

std::vector<std::size_t> sorted_indexes(std::span<const double> keys) {
  std::vector<std::pair<double, std::size_t>> pairs;
  pairs.reserve(keys.size());
  for (const double key : keys) pairs.emplace_back(key, pairs.size());
  std::ranges::stable_sort(pairs, [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<std::size_t> order(keys.size());
  std::ranges::transform(pairs, order.begin(), [](const auto& pair) { return pair.second; });
  return order;
}

}  // namespace kiview
