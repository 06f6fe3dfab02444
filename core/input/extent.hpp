// Finds where a JSON object ends without parsing it, across any number of chunks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace kiview::input {

class Extent {
 public:
  enum class State : std::uint8_t { open, closed, malformed, too_deep };

  /// `text` begins at the object's "{" and has only grown since the last call.
  State scan(std::string_view text) {
    while (length_ < text.size()) {
      const State state = in_string_ ? step_in_string(text[length_]) : step(text[length_]);
      ++length_;
      if (state != State::open) return state;
    }
    return State::open;
  }

  [[nodiscard]] std::size_t length() const { return length_; }

 private:
  State step_in_string(char c) {
    if (c == '"' && !escaped_) in_string_ = false;
    escaped_ = c == '\\' && !escaped_;
    return c == '\n' ? State::malformed : State::open;
  }

  State step(char c) {
    if (is_space(c)) return State::open;
    // An object where no value may stand is most likely the next record, after one that was cut short.
    if (c == '{' && previous_ != '[' && previous_ != ',' && previous_ != ':') return State::malformed;
    previous_ = c;
    in_string_ = c == '"';
    if ((c == '{' || c == '[') && ++depth_ > limit::kNesting) return State::too_deep;
    if ((c == '}' || c == ']') && --depth_ == 0) return State::closed;
    return State::open;
  }

  std::size_t length_ = 0;
  int depth_ = 0;
  char previous_ = ':';
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace kiview::input
