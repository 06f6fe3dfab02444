#include "core/input/page_text.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"

namespace kiview::input {
namespace {

constexpr std::size_t kFewestDigits = 8;

std::optional<Headline> read_headline(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789.,"));
  const auto value = parse_decimal(replaced(digits, ",", ""));
  if (!value) return std::nullopt;
  const std::string spaced = replaced(text.substr(digits.size(), 32), "\u00A0", " ");
  const std::size_t point = digits.find('.');
  const auto decimals = static_cast<double>(point == std::string_view::npos ? 0 : digits.size() - point - 1);
  for (const std::string_view unit : {"ns", "µs", "μs", "us", "ms", "s"}) {
    if (!trim(spaced).starts_with(unit)) continue;
    const double scale = nanoseconds_in(unit).value_or(1);
    return Headline{cat(digits, " ", unit), *value * scale, scale * std::pow(10.0, -decimals)};
  }
  return std::nullopt;
}

/// The heading's words may recur, in a reader's note for one, so it is the first with a figure after it that counts.
std::optional<Headline> find_headline(std::string_view page) {
  constexpr std::string_view kHeading = "primary measurement";
  for (std::size_t at = page.find(kHeading); at != std::string_view::npos; at = page.find(kHeading)) {
    page = trim(page.substr(at + kHeading.size()));
    if (auto headline = read_headline(page)) return headline;
  }
  return std::nullopt;
}

}  // namespace

PageClaims read_page_claims(std::string_view preface) {
  // Some browsers copy headings as the site's style sheet shows them, in capitals.
  const std::string page = lower(preface);
  PageClaims claims{.headline = find_headline(page)};

  // Artifacts have digests too, so only the section that identifies the run is read.
  const std::size_t key_at = page.rfind("comparison key");
  if (key_at == std::string::npos) return claims;
  std::string_view identity = std::string_view(page).substr(key_at);
  identity = identity.substr(0, std::min(identity.find("\ncorrectness"), identity.find("\tcorrectness")));
  for (std::string* digits : {&claims.key_digits, &claims.run_digits}) {
    const std::size_t at = identity.find("sha256:");
    if (at == std::string_view::npos) break;
    identity.remove_prefix(at + 7);
    *digits = identity.substr(0, std::min<std::size_t>(identity.find_first_not_of("0123456789abcdef"), 64));
    if (digits->size() < kFewestDigits) digits->clear();
  }
  return claims;
}

std::optional<double> nanoseconds_in(std::string_view unit) {
  if (unit == "ns") return 1;
  if (unit == "us" || unit == "µs" || unit == "μs") return 1e3;
  if (unit == "ms") return 1e6;
  if (unit == "s") return 1e9;
  return std::nullopt;
}

}  // namespace kiview::input
