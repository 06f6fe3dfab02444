// The checkable claims in the text that a copied run page has above its manifest.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kiview::input {

struct Headline {
  std::string text;  ///< As the page gives it: "6.43 ms".
  double nanoseconds;
  double step;  ///< What one unit in its last digit is worth, in nanoseconds.
};

struct PageClaims {
  std::string run_digits;  ///< The first digits of the run's digest, or empty.
  std::string key_digits;  ///< The same for the comparison key.
  std::optional<Headline> headline;
  bool has_heading = false;  ///< The heading is there, whether or not a figure could be read under it.
};

PageClaims read_page_claims(std::string_view preface);

}  // namespace kiview::input
