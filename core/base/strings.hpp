// Long-lived strings, packed into blocks.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/hash_map.hpp"

namespace kiview {

/// Every view that it returns stays valid for as long as it lives.
class Strings {
 public:
  std::string_view keep(std::string_view text);
  /// As `keep`, but equal strings share one copy.
  std::string_view intern(std::string_view text);

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  std::vector<std::string> blocks_;  ///< None grows past the capacity that it was given, so its bytes never move.
  HashMap<std::string_view, const char*> interned_;
  std::size_t bytes_ = 0;
};

}  // namespace kiview
