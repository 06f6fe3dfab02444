// Values as bytes, for moving them between two instances of one build. They hold no pointers, so they are copied as
// they lie in memory. A class that owns arrays lists its members in `fields()`.
#pragma once

#include <cstdint>
#include <cstring>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace kiview {

template <class T>
concept Flat = std::is_trivially_copyable_v<T>;

template <class T>
concept HasFields = requires(T value) { value.fields(); };

template <class T>
void pack(std::string& out, const T& value) {
  if constexpr (Flat<T>) {
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (HasFields<T>) {
    std::apply([&](const auto&... field) { (pack(out, field), ...); }, value.fields());
  } else if constexpr (pack(out, value.size()); Flat<typename T::value_type>) {
    out.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(typename T::value_type));
  } else {
    for (const auto& item : value) pack(out, item);
  }
}

/// Takes from the front of `bytes` what `pack` wrote there.
template <class T>
void unpack(std::string_view& bytes, T& value) {
  const auto take = [&](void* place, std::size_t size) {
    bytes.remove_prefix(bytes.copy(static_cast<char*>(place), size));
  };
  if constexpr (Flat<T>) {
    take(&value, sizeof value);
  } else if constexpr (HasFields<T>) {
    std::apply([&](auto&... field) { (unpack(bytes, field), ...); }, value.fields());
  } else {
    std::size_t size = 0;
    unpack(bytes, size);
    if constexpr (std::is_same_v<typename T::value_type, char>) {
      value.assign_range(bytes.substr(0, size));
      bytes.remove_prefix(value.size());
    } else if constexpr (value.resize(size); Flat<typename T::value_type>) {
      take(value.data(), size * sizeof(typename T::value_type));
    } else {
      for (auto& item : value) unpack(bytes, item);
    }
  }
}

template <class T>
std::string packed(const T& value) {
  std::string bytes;
  pack(bytes, value);
  return bytes;
}

template <class T>
T unpacked(std::string_view bytes) {
  T value;
  unpack(bytes, value);
  return value;
}

}  // namespace kiview
