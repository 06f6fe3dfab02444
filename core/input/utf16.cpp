#include "core/input/utf16.hpp"

#include <utility>

#include "core/base/text.hpp"

namespace kiview::input {
namespace {

class Utf16 final : public Sink {
 public:
  Utf16(std::endian order, std::unique_ptr<Sink> next, Summary& summary)
      : order_(order), next_(std::move(next)), summary_(summary) {}

  Status take(std::string_view chunk) override {
    out_.clear();
    for (const unsigned char byte : chunk) {
      if (!first_byte_) {
        first_byte_ = byte;
        continue;
      }
      add(order_ == std::endian::big ? *first_byte_ << 8 | byte : byte << 8 | *first_byte_);
      first_byte_.reset();
    }
    return next_->take(out_);
  }

  Status finish() override {
    Status status = next_->finish();
    if (first_byte_ || high_ != 0) {
      summary_.flaws.push_back({true, summary_.last_line, "the UTF-16 text ends in the middle of a character"});
    }
    return status;
  }

 private:
  void add(char32_t unit) {
    const char32_t high = std::exchange(high_, 0);
    if (high != 0 && unit >= 0xDC00 && unit < 0xE000) {
      append_utf8(out_, 0x10000 + ((high - 0xD800) << 10) + (unit - 0xDC00));
      return;
    }
    if (high != 0) append_utf8(out_, high);
    if (unit >= 0xD800 && unit < 0xDC00) {
      high_ = unit;
    } else {
      append_utf8(out_, unit);
    }
  }

  std::endian order_;
  std::unique_ptr<Sink> next_;
  Summary& summary_;
  std::string out_;
  std::optional<unsigned char> first_byte_;
  char32_t high_ = 0;  ///< A high surrogate that waits for its partner.
};

}  // namespace

std::optional<std::endian> utf16_order(std::string_view lead) {
  const auto ascii_from = [&](std::size_t at) {
    return lead.size() >= 4 && lead[at] != 0 && lead[at + 2] != 0 && lead[1 - at] == 0 && lead[3 - at] == 0;
  };
  if (lead.starts_with("\xFF\xFE") || ascii_from(0)) return std::endian::little;
  if (lead.starts_with("\xFE\xFF") || ascii_from(1)) return std::endian::big;
  return std::nullopt;
}

std::unique_ptr<Sink> utf16_decoder(std::endian order, std::unique_ptr<Sink> next, Summary& summary) {
  return std::make_unique<Utf16>(order, std::move(next), summary);
}

}  // namespace kiview::input
