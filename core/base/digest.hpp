// SHA-256 and the "sha256:…" text that names its results.
#pragma once

#include <mbedtls/sha256.h>

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/simd.hpp"

namespace kiview {

struct Digest {
  std::array<std::uint8_t, 32> bytes{};

  /// Only the form that records use: "sha256:" and 64 lower-case digits.
  static std::optional<Digest> parse(std::string_view text);
  /// What a person may type: all 64 digits, in either case, with or without "sha256:".
  static std::optional<Digest> parse_typed(std::string_view text);
  /// That, or a whole line of `sha256sum`, with or without `--tag`, or of `kiview extract`.
  static std::optional<Digest> parse_pin(std::string_view text);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string hex() const;
  [[nodiscard]] std::string_view raw() const { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
  /// Whether `digits`, in lower case and without "sha256:", are its first.
  [[nodiscard]] bool starts_with(std::string_view digits) const;

  bool operator==(const Digest& other) const { return same_bytes(raw(), other.raw()); }
  std::strong_ordering operator<=>(const Digest& other) const;
};

/// The lower-case digits of a typed digest or prefix, without "sha256:" or an ellipsis; empty if it is not one.
std::string typed_digits(std::string_view text);

class Sha256 {
 public:
  Sha256();
  void add(std::string_view bytes);
  Digest finish();

 private:
  mbedtls_sha256_context context_{};
};

Digest sha256(std::string_view bytes);

}  // namespace kiview
