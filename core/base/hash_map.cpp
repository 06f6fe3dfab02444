#include "core/base/hash_map.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace kiview {
namespace {

std::uint64_t joined(std::uint64_t hash, std::uint64_t word) {
  return std::rotl((hash ^ word) * 0x9E37'79B9'7F4A'7C15, 31);
}

/// Brings every bit to bear on the low ones, from which slots are chosen.
std::uint32_t finished(std::uint64_t hash) { return static_cast<std::uint32_t>(joined(hash, hash >> 32)); }

}  // namespace

std::uint32_t hash_of(std::string_view text) {
  std::uint64_t hash = text.size();
  std::uint64_t word = 0;
  if (text.size() < sizeof word) {
    for (const unsigned char byte : text) word = (word << 8) | byte;
  } else {
    for (std::size_t at = 0; at + sizeof word < text.size(); at += sizeof word) {
      std::memcpy(&word, &text[at], sizeof word);
      hash = joined(hash, word);
    }
    std::memcpy(&word, &text[text.size() - sizeof word], sizeof word);
  }
  return finished(joined(hash, word));
}

std::uint32_t hash_of(std::uintptr_t number) { return finished(joined(0, number)); }

void HashSlots::add(std::uint32_t hash) {
  if (items_ >= slots_.size() / 2) {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(slots_.size() * 2, 16)))) {
      if (slot.item != kNone) place(slot);
    }
  }
  place({hash, items_++});
}

// Each step is longer than the last, which visits every slot and lets no crowd form.
void HashSlots::place(Slot slot) {
  std::uint32_t at = slot.hash;
  for (std::uint32_t step = 1; slots_[at & (slots_.size() - 1)].item != kNone; ++step) at += step;
  slots_[at & (slots_.size() - 1)] = slot;
}

std::uint32_t HashSlots::next(std::uint32_t hash, std::uint32_t& tried) const {
  if (slots_.empty()) return kNone;
  for (std::uint64_t steps = tried;; ++steps) {
    const Slot slot = slots_[(hash + (steps * (steps + 1) / 2)) & (slots_.size() - 1)];
    if (slot.item != kNone && slot.hash != hash) continue;
    tried = static_cast<std::uint32_t>(steps + 1);
    return slot.item;
  }
}

}  // namespace kiview
