// A value as it was read, to know it again at a fraction of the cost of its canonical text.
#pragma once

#include <string>

#include "core/json/value.hpp"

namespace kiview::json {

class Snapshot {
 public:
  Snapshot() = default;
  /// A large value is not kept, and then nothing matches.
  explicit Snapshot(Value value);

  /// True only if `value` has the same content, with its keys in the same order. Every byte is compared.
  [[nodiscard]] bool matches(Value value) const;

 private:
  std::string bytes_;
};

}  // namespace kiview::json
