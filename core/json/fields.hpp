// A wide object with an index of its keys. A row has dozens, and nearly all are looked up.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/json/value.hpp"

namespace kiview::json {

/// A cheap hash that tells most of an object's keys apart. Its high bits are the good ones.
inline std::uint32_t signature_of(std::string_view key) {
  if (key.empty()) return 0;
  const auto byte = [&](std::size_t at) -> std::uint32_t { return static_cast<unsigned char>(key[at]); };
  const auto size = static_cast<std::uint32_t>(key.size());
  return (size << 16 | byte(0) << 8 | byte(size / 2)) * 0x9E37'79B1U;
}

/// Gives what its value would.
class Fields {
 public:
  explicit Fields(Value object);

  Value operator[](std::string_view key) const;

 private:
  Value object_;
  bool indexed_ = false;  ///< Not if the object is too large.
  /// How many nodes into the object each key is, in the first free place from its signature on.
  std::array<std::uint16_t, 128> places_{};
};

}  // namespace kiview::json
