// A stable sort that is compiled once. Each use of std::stable_sort adds kilobytes to the download.
#pragma once

#include <cstddef>
#include <ranges>
#include <span>
#include <vector>

namespace kiview {

/// The indexes below `count`, ordered by `before(context, a, b)`; equal ones keep their order. None if nothing moves.
std::vector<std::size_t> new_order(std::size_t count, const void* context,
                                   bool (*before)(const void*, std::size_t, std::size_t));

/// The indexes of `keys`, from the least key to the greatest; equal ones keep their order.
std::vector<std::size_t> sorted_indexes(std::span<const double> keys);

template <class Range>
void reorder(Range& items, const std::vector<std::size_t>& order) {
  std::vector<std::ranges::range_value_t<Range>> sorted;
  sorted.reserve(order.size());
  for (const std::size_t index : order) sorted.push_back(std::move(items[index]));
  for (std::size_t i = 0; i < sorted.size(); ++i) items[i] = std::move(sorted[i]);
}

/// For long lists: it visits each item once, where `sort_by` does at every comparison.
template <std::ranges::random_access_range Range, class Number>
void sort_by_number(Range&& items, Number number_of) {
  std::vector<double> keys;
  keys.reserve(items.size());
  for (const auto& item : items) keys.push_back(number_of(item));
  reorder(items, sorted_indexes(keys));
}

template <std::ranges::random_access_range Range, class Before>
void sort_by(Range&& items, Before before) {
  if (items.size() < 2) return;
  const auto compare = [&](std::size_t a, std::size_t b) -> bool { return before(items[a], items[b]); };
  const auto call = [](const void* context, std::size_t a, std::size_t b) {
    return (*static_cast<decltype(&compare)>(context))(a, b);
  };
  reorder(items, new_order(items.size(), &compare, call));
}

}  // namespace kiview
