#include "core/base/digest.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace kiview {
namespace {

constexpr std::string_view kScheme = "sha256:";
constexpr std::string_view kDigits = "0123456789abcdef";

/// The value of each lower-case hexadecimal digit; any other byte has its high bits set.
constexpr auto kNibbles = [] {
  std::array<std::uint8_t, 256> table{};
  table.fill(0xF0);
  for (std::uint8_t value = 0; value < 16; ++value) table[static_cast<unsigned char>(kDigits[value])] = value;
  return table;
}();

char digit_at(const Digest& digest, std::size_t index) {
  return kDigits[(digest.bytes[index / 2] >> (index % 2 == 0 ? 4 : 0)) & 15];
}

}  // namespace

std::optional<Digest> Digest::parse(std::string_view text) {
  if (text.size() != kScheme.size() + 64 || !text.starts_with(kScheme)) return std::nullopt;
  text.remove_prefix(kScheme.size());
  Digest digest;
  unsigned seen = 0;
  for (std::size_t i = 0; i < digest.bytes.size(); ++i) {
    const unsigned high = kNibbles[static_cast<unsigned char>(text[2 * i])];
    const unsigned low = kNibbles[static_cast<unsigned char>(text[2 * i + 1])];
    seen |= high | low;
    digest.bytes[i] = static_cast<std::uint8_t>(high << 4 | low);
  }
  if (seen > 15) return std::nullopt;
  return digest;
}

std::optional<Digest> Digest::parse_typed(std::string_view text) { return parse(cat(kScheme, typed_digits(text))); }

std::string Digest::text() const { return cat(kScheme, hex()); }

std::string Digest::hex() const {
  std::string digits(64, '0');
  for (std::size_t i = 0; i < digits.size(); ++i) digits[i] = digit_at(*this, i);
  return digits;
}

bool Digest::starts_with(std::string_view digits) const {
  std::size_t index = 0;
  return digits.size() <= 64 && std::ranges::all_of(digits, [&](char c) { return c == digit_at(*this, index++); });
}

std::strong_ordering Digest::operator<=>(const Digest& other) const {
  return std::memcmp(bytes.data(), other.bytes.data(), bytes.size()) <=> 0;
}

std::string typed_digits(std::string_view text) {
  std::string digits = lower(trim(text));
  if (digits.starts_with(kScheme)) digits.erase(0, kScheme.size());
  if (digits.ends_with("…") || digits.ends_with("...")) digits.resize(digits.size() - 3);
  return digits.find_first_not_of(kDigits) == std::string::npos ? digits : "";
}

Sha256::Sha256() {
  mbedtls_sha256_init(&context_);
  mbedtls_sha256_starts(&context_, 0);
}

void Sha256::add(std::string_view bytes) {
  mbedtls_sha256_update(&context_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

Digest Sha256::finish() {
  Digest digest;
  mbedtls_sha256_finish(&context_, digest.bytes.data());
  return digest;
}

Digest sha256(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.finish();
}

}  // namespace kiview
