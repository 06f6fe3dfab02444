// A hash map that keeps its items in one array, in the order in which they came. Against std::unordered_map it saves an
// allocation for each item, most of the cache misses, and a kilobyte of download for each use.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/base/simd.hpp"

namespace kiview {

std::uint32_t hash_of(std::string_view text);
std::uint32_t hash_of(std::uintptr_t number);
inline std::uint32_t hash_of(const void* address) { return hash_of(reinterpret_cast<std::uintptr_t>(address)); }

/// The part that is the same for every key and value: it numbers items from 0, and finds them again by their hash.
class HashSlots {
 public:
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  void add(std::uint32_t hash);
  /// Each call gives another item with this hash, or `kNone`. `tried` starts at 0.
  std::uint32_t next(std::uint32_t hash, std::uint32_t& tried) const;

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t item = kNone;
  };

  void place(Slot slot);

  std::vector<Slot> slots_;  ///< None or a power of two, and at most half are in use.
  std::uint32_t items_ = 0;
};

/// Adding an item may move the others.
template <class Key, class Value>
class HashMap {
 public:
  /// The key's value, which starts as a default one.
  Value& operator[](const Key& key) {
    const std::uint32_t hash = hash_of(key);
    if (const std::uint32_t item = seek(key, hash); item != HashSlots::kNone) return items_[item].second;
    slots_.add(hash);
    return items_.emplace_back(key, Value()).second;
  }

  /// Null if the key is not there.
  [[nodiscard]] const Value* find(const Key& key) const {
    const std::uint32_t item = seek(key, hash_of(key));
    return item == HashSlots::kNone ? nullptr : &items_[item].second;
  }

  /// The key's value, or a default one.
  [[nodiscard]] Value get(const Key& key) const {
    const Value* const value = find(key);
    return value != nullptr ? *value : Value();
  }

  [[nodiscard]] bool contains(const Key& key) const { return find(key) != nullptr; }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] bool empty() const { return items_.empty(); }
  auto begin(this auto& self) { return self.items_.begin(); }
  auto end(this auto& self) { return self.items_.end(); }

 private:
  [[nodiscard]] std::uint32_t seek(const Key& key, std::uint32_t hash) const {
    for (std::uint32_t tried = 0;;) {
      const std::uint32_t item = slots_.next(hash, tried);
      if (item == HashSlots::kNone || same(items_[item].first, key)) return item;
    }
  }

  static bool same(const Key& a, const Key& b) {
    if constexpr (std::is_convertible_v<Key, std::string_view>) {
      return same_bytes(a, b);
    } else {
      return a == b;
    }
  }

  HashSlots slots_;
  std::vector<std::pair<Key, Value>> items_;
};

template <class Key>
class HashSet {
 public:
  /// Says whether the key is new.
  bool insert(const Key& key) { return !std::exchange(keys_[key], true); }
  [[nodiscard]] bool contains(const Key& key) const { return keys_.contains(key); }

 private:
  HashMap<Key, bool> keys_;
};

}  // namespace kiview
