#include "core/page/printable.hpp"

#include "core/base/text.hpp"

namespace kiview::page {
namespace {

/// No label needs more, and laying out a megabyte of one would stall the page.
constexpr std::size_t kLongestLine = 2000;

}  // namespace

Printable::Printable(std::string_view text)
    : text_(text.size() > kLongestLine ? printable(clipped(text, kLongestLine)) : printable(text)) {}

Printable& Printable::operator+=(const Printable& more) {
  text_ += more.text_;
  return *this;
}

Printable& Printable::list(const Printable& separator, const Printable& part) {
  append_listed(text_, separator, part);
  return *this;
}

PrintableLines::PrintableLines(std::string_view text) : text_(printable(text, "\n")) {}

}  // namespace kiview::page
