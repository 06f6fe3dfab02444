#include "core/base/strings.hpp"

#include <algorithm>

namespace kiview {

std::string_view Strings::keep(std::string_view text) {
  constexpr std::size_t kFirstBlock = 4096;
  constexpr std::size_t kLargestBlock = 1 << 20;
  if (text.empty()) return {};
  if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < text.size()) {
    blocks_.emplace_back().reserve(std::max(text.size(), std::clamp(bytes_, kFirstBlock, kLargestBlock)));
    bytes_ += blocks_.back().capacity();
  }
  std::string& block = blocks_.back();
  block += text;
  return std::string_view(block).substr(block.size() - text.size());
}

std::string_view Strings::intern(std::string_view text) {
  constexpr std::size_t kIndexBytes = 48;
  if (text.empty()) return {};
  if (const char* const copy = interned_.get(text)) return {copy, text.size()};
  bytes_ += kIndexBytes;
  const std::string_view copy = keep(text);
  interned_[copy] = copy.data();
  return copy;
}

}  // namespace kiview
