// A wide object with an index of its keys. A row has dozens, and nearly all are looked up.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/json/value.hpp"

namespace kiview::json {

/// Gives what its value would.
class Fields {
 public:
  explicit Fields(Value object);

  Value operator[](std::string_view key) const;

 private:
  static constexpr std::size_t kPlaces = 128;

  Value object_;
  bool indexed_ = false;  ///< Not if the object is too large.
  /// How many nodes into the object each key is, in the first free place from its signature on.
  std::array<std::uint16_t, kPlaces> places_{};
};

}  // namespace kiview::json
