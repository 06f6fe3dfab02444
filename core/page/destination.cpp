#include "core/page/destination.hpp"

#include "core/base/text.hpp"

namespace kiview::page {

std::optional<WebAddress> WebAddress::parse(std::string_view text) {
  if (!text.starts_with("https://") && !text.starts_with("http://")) return std::nullopt;
  return WebAddress(replaced(printable(text), " ", "%20"));
}

}  // namespace kiview::page
