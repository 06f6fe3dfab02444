#include "core/input/page_text.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/numbers.hpp"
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

/// The start of `text`, less what copying a page as Markdown or HTML wraps around its words.
std::string unmarked(std::string_view text) {
  std::string words;
  bool in_tag = false;
  for (const char c : text.substr(0, 200)) {
    if (!in_tag && !std::string_view("<>*_~#`|").contains(c)) words += c;
    in_tag = c == '<' || (in_tag && c != '>');
  }
  return words;
}

/// The heading's words may recur, in a reader's note for one, so it is the first with a figure after it that counts.
void find_headline(std::string_view page, PageClaims& claims) {
  constexpr std::string_view kHeading = "primary measurement";
  for (std::size_t at = page.find(kHeading); at != std::string_view::npos && !claims.headline;
       at = page.find(kHeading)) {
    page.remove_prefix(at + kHeading.size());
    const std::string rest = unmarked(page);
    claims.headline = read_headline(trim(rest));
    claims.has_heading |= trim(std::string_view(rest).substr(0, rest.find('\n'))).empty();
  }
}

/// The section that identifies the run, from its comparison key on. Artifacts and readers' notes have digests too.
std::string_view identity_in(std::string_view page) {
  constexpr std::string_view kLabel = "comparison key";
  for (std::size_t at = page.find(kLabel); at != std::string_view::npos; at = page.find(kLabel)) {
    page.remove_prefix(at + kLabel.size());
    if (trim(unmarked(page)).starts_with("sha256:"))
      return page.substr(0, std::min(page.find("\ncorrectness"), page.find("\tcorrectness")));
  }
  return {};
}

}  // namespace

PageClaims read_page_claims(std::string_view preface) {
  // Some browsers copy headings as the site's style sheet shows them, in capitals.
  const std::string page = lower(preface);
  PageClaims claims;
  find_headline(page, claims);
  std::string_view identity = identity_in(page);
  for (std::string* digits : {&claims.key_digits, &claims.run_digits}) {
    const std::size_t at = identity.find("sha256:");
    if (at == std::string_view::npos) break;
    identity.remove_prefix(at + 7);
    *digits = identity.substr(0, std::min<std::size_t>(identity.find_first_not_of("0123456789abcdef"), 64));
    if (digits->size() < kFewestDigits) digits->clear();
  }
  return claims;
}

}  // namespace kiview::input
