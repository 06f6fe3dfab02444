// A stable sort that is compiled once. Each use of std::stable_sort adds kilobytes to the download.
#pragma once

#include <cstddef>
#include <ranges>
#include <vector>

namespace kiview {

/// The indexes below `count`, ordered by `before(context, a, b)`; equal ones keep their order.
std::vector<std::size_t> sorted_indexes(std::size_t count, const void* context,
                                        bool (*before)(const void*, std::size_t, std::size_t));

template <std::ranges::random_access_range Range, class Before>
void sort_by(Range&& items, Before before) {
  if (items.size() < 2) return;
  const auto compare = [&](std::size_t a, std::size_t b) -> bool { return before(items[a], items[b]); };
  const auto call = [](const void* context, std::size_t a, std::size_t b) {
    return (*static_cast<decltype(&compare)>(context))(a, b);
  };
  std::vector<std::ranges::range_value_t<Range>> sorted;
  sorted.reserve(items.size());
  for (const std::size_t index : sorted_indexes(items.size(), &compare, call))
    sorted.push_back(std::move(items[index]));
  for (std::size_t i = 0; i < sorted.size(); ++i) items[i] = std::move(sorted[i]);
}

}  // namespace kiview
