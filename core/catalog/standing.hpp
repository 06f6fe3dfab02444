// How much a fact can be trusted.
#pragma once

#include <cstdint>

namespace kiview {

enum class Standing : std::uint8_t {
  asserted,  ///< No matching digest covers it.
  hashed,    ///< It is under a digest that matches a claim in the input. A forger can recompute those.
  pinned,    ///< It is under a digest that the reader got elsewhere.
};

}  // namespace kiview
