// 32-bit ids, and the two containers that they index.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <numeric>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

namespace kiview {

/// A place in one kind of array, or none. `Tag` keeps the ids of different arrays apart.
template <class Tag>
struct Id {
  // NOLINTNEXTLINE(bugprone-dynamic-static-initializers): it is constexpr.
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t value = kNone;

  static constexpr Id at(std::size_t index) { return {static_cast<std::uint32_t>(index)}; }
  constexpr explicit operator bool() const { return value != kNone; }
  constexpr auto operator<=>(const Id&) const = default;
};

template <class Key>
auto ids_between(std::size_t first, std::size_t last) {
  return std::views::iota(first, last) | std::views::transform([](std::size_t index) { return Key::at(index); });
}

/// An array that only `Key` can index.
template <class Key, class T>
struct ById {
  std::vector<T> items;

  ById() = default;
  explicit ById(std::size_t size) : items(size) {}

  decltype(auto) operator[](Key key) { return items[key.value]; }
  decltype(auto) operator[](Key key) const { return items[key.value]; }

  Key add(T item) {
    items.push_back(std::move(item));
    return Key::at(items.size() - 1);
  }

  [[nodiscard]] std::size_t size() const { return items.size(); }
  [[nodiscard]] bool empty() const { return items.empty(); }
  [[nodiscard]] auto ids() const { return ids_between<Key>(0, size()); }
  auto begin(this auto& self) { return self.items.begin(); }
  auto end(this auto& self) { return self.items.end(); }
  auto fields(this auto& self) { return std::tie(self.items); }
};

/// A list for each key, all in one array.
template <class Key, class T>
class Lists {
 public:
  Lists() = default;

  /// Sorts `pairs` into a list for each of `keys` keys. Each list keeps the order of its pairs.
  Lists(std::size_t keys, const std::vector<std::pair<Key, T>>& pairs) : starts_(keys + 1), items_(pairs.size()) {
    for (const auto& [key, item] : pairs) ++starts_[key.value];
    std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [key, item] : pairs | std::views::reverse) items_[--starts_[key.value]] = item;
  }

  /// Adds the list of the next key.
  template <std::ranges::input_range Range>
  void add(Range&& list) {
    for (auto&& item : std::forward<Range>(list)) items_.push_back(item);
    starts_.push_back(static_cast<std::uint32_t>(items_.size()));
  }

  auto operator[](this auto& self, Key key) {
    return std::span(self.items_.data() + self.starts_[key.value], self.items_.data() + self.starts_[key.value + 1]);
  }

  [[nodiscard]] auto ids() const { return ids_between<Key>(0, starts_.size() - 1); }

 private:
  std::vector<std::uint32_t> starts_{0};
  std::vector<T> items_;
};

}  // namespace kiview
