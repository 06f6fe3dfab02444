#include "core/base/sort.hpp"

#include <algorithm>
#include <numeric>

namespace kiview {

std::vector<std::size_t> sorted_indexes(std::size_t count, const void* context,
                                        bool (*before)(const void*, std::size_t, std::size_t)) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return before(context, a, b); });
  return order;
}

std::vector<std::size_t> sorted_indexes(std::span<const double> keys) {
  return sorted_indexes(keys.size(), keys.data(), [](const void* context, std::size_t a, std::size_t b) {
    return static_cast<const double*>(context)[a] < static_cast<const double*>(context)[b];
  });
}

}  // namespace kiview
