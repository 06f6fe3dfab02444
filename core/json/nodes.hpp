// What the files of this folder share about yyjson's nodes, which nothing outside it sees.
#pragma once

#include <yyjson.h>

#include <cstdint>
#include <string_view>

namespace kiview::json {

/// Of a string or a key.
inline std::string_view text_of(yyjson_val* node) { return {unsafe_yyjson_get_str(node), unsafe_yyjson_get_len(node)}; }

/// A cheap hash that tells most of an object's keys apart. Its high bits are the good ones.
inline std::uint32_t signature_of(std::string_view key) {
  if (key.empty()) return 0;
  const auto byte = [&](std::size_t at) -> std::uint32_t { return static_cast<unsigned char>(key[at]); };
  const auto size = static_cast<std::uint32_t>(key.size());
  return (size << 16 | byte(0) << 8 | byte(size / 2)) * 0x9E37'79B1U;
}

}  // namespace kiview::json
