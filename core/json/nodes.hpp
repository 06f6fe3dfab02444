// What the files of this folder share about yyjson's nodes, which nothing outside it sees.
#pragma once

#include <yyjson.h>

#include <bit>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace kiview::json {

/// Of a string or a key.
inline std::string_view text_of(yyjson_val* node) { return {unsafe_yyjson_get_str(node), unsafe_yyjson_get_len(node)}; }

/// Spares most of an object's keys from being compared with those before them.
class KeyFilter {
 public:
  /// With more keys than this, it would spare too few.
  static constexpr std::size_t kMostKeys = 128;

  /// Notes the key. False only if it is new for certain.
  bool may_repeat(std::string_view key) {
    auto seen = signatures_[signature_of(key)];
    const bool before = seen;
    seen = true;
    return before;
  }

 private:
  static constexpr std::size_t kRange = 2 * kMostKeys;

  /// A cheap hash below `kRange`, that tells most of an object's keys apart.
  static std::uint32_t signature_of(std::string_view key) {
    if (key.empty()) return 0;
    const auto byte = [&](std::size_t at) -> std::uint32_t { return static_cast<unsigned char>(key[at]); };
    const auto size = static_cast<std::uint32_t>(key.size());
    return (size << 16 | byte(0) << 8 | byte(size / 2)) * 0x9E37'79B1U >> (32 - std::countr_zero(kRange));
  }

  std::bitset<kRange> signatures_;
};

}  // namespace kiview::json
