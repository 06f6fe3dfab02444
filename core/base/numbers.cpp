#include "core/base/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>

#include "core/base/text.hpp"

namespace kiview {

void append_exact(std::string& out, double value) {
  std::array<char, 32> buffer{};
  char* const first = buffer.data();
  char* const last = first + buffer.size();
  if (std::abs(value) < 1e15 && value == std::trunc(value)) {
    out.append(first, std::to_chars(first, last, static_cast<std::int64_t>(value)).ptr);
    return;
  }
  if (value < 0) out += '-';
  const std::string_view shortest(first,
                                  std::to_chars(first, last, std::abs(value), std::chars_format::scientific).ptr);
  if (!std::isfinite(value)) {
    out += shortest;
    return;
  }

  const std::size_t e = shortest.find('e');
  int exponent = 0;
  std::from_chars(first + e + (shortest[e + 1] == '+' ? 2 : 1), first + shortest.size(), exponent);
  const int point = exponent + 1;
  if (point > 21 || point <= -6) {
    out.append(shortest.substr(0, e + 2)).append(std::to_string(std::abs(exponent)));
    return;
  }
  // The first digit takes the place of the decimal point, which leaves all the digits in a row.
  const std::size_t start = e > 1 ? 1 : 0;
  buffer[start] = buffer[0];
  const std::string_view digits = shortest.substr(start, e - start);
  if (point <= 0) {
    out.append("0.").append(-point, '0').append(digits);
  } else if (std::ssize(digits) <= point) {
    out.append(digits).append(point - digits.size(), '0');
  } else {
    out.append(digits.substr(0, point)).append(".").append(digits.substr(point));
  }
}

std::string exact(double value) {
  std::string text;
  append_exact(text, value);
  return text;
}

std::string fixed(double value, int decimals) {
  if (!(std::abs(value) < 1e21)) return exact(value);
  std::array<char, 48> buffer{};
  const int size = std::snprintf(buffer.data(), buffer.size(), "%.*f", std::clamp(decimals, 0, 20), value);
  return {buffer.data(), static_cast<std::size_t>(size)};
}

std::string significant(double value, int digits) {
  const double size = std::abs(value);
  if (!(size > 1e-12 && size < 1e21)) return exact(value);
  // A value that rounds up to the next power of ten has one decimal fewer.
  const double rounded_up = size / (1 - 0.5 * std::pow(10.0, -digits));
  return fixed(value, digits - 1 - static_cast<int>(std::floor(std::log10(rounded_up))));
}

std::string grouped(double value) {
  std::string text = exact(value);
  if (text.contains('e')) return text;
  const std::size_t start = text.starts_with('-') ? 1 : 0;
  for (std::size_t at = std::min(text.find('.'), text.size()); at > start + 3;) text.insert(at -= 3, 1, ',');
  return text;
}

std::string grouped(std::size_t count) { return grouped(static_cast<double>(count)); }

std::string counted(std::size_t count, std::string_view noun) {
  return cat(grouped(count), " ", noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

std::string byte_size(double bytes) {
  if (bytes < 1000) return cat(exact(bytes), " bytes");
  if (bytes < 999'500) return cat(significant(bytes / 1e3), " kB");
  return bytes < 999.5e6 ? cat(significant(bytes / 1e6), " MB") : cat(significant(bytes / 1e9), " GB");
}

}  // namespace kiview
