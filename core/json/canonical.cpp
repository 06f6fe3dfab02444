#include "core/json/canonical.hpp"

#include <yyjson.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "core/base/numbers.hpp"
#include "core/base/sort.hpp"

namespace kiview::json {
namespace {

/// UTF-16 order differs from byte order in one way: U+E000 to U+FFFF, led by EE or EF, follow the astral planes.
bool sorts_before(std::string_view a, std::string_view b) {
  const std::size_t shared = std::min(a.size(), b.size());
  for (std::size_t i = 0; i < shared; ++i) {
    if (a[i] == b[i]) continue;
    const auto weight = [](unsigned char byte) { return byte == 0xEE || byte == 0xEF ? byte + 0x100 : byte; };
    return weight(a[i]) < weight(b[i]);
  }
  return a.size() < b.size();
}

constexpr auto needs_escape = [](unsigned char c) { return c < 0x20 || c == '"' || c == '\\'; };

/// A string that was read without escapes has no character that needs one.
bool is_plain(yyjson_val* text) { return unsafe_yyjson_get_subtype(text) == YYJSON_SUBTYPE_NOESC; }

/// Most strings are a few bytes long, and for those a call to memcpy costs more than the copy.
void copy(char* out, std::string_view text) {
  if (text.size() < 8) {
    for (std::size_t i = 0; i < text.size(); ++i) *static_cast<volatile char*>(out + i) = text[i];
    return;
  }
  for (std::size_t i = 0; i + 8 < text.size(); i += 8) std::memcpy(out + i, text.data() + i, 8);
  std::memcpy(out + text.size() - 8, text.data() + text.size() - 8, 8);
}

}  // namespace

std::string_view CanonicalWriter::write(Value value) {
  size_ = 0;
  rounded_ = false;
  if (value.exists()) put(value);
  return {buffer_.data(), size_};
}

std::string_view CanonicalWriter::write_object(std::initializer_list<Member> members) {
  size_ = 0;
  rounded_ = false;
  for (const Member& member : members) {
    if (member.value.exists()) pending_.push_back({member, false});
  }
  put_members(0);
  return {buffer_.data(), size_};
}

char* CanonicalWriter::extend(std::size_t bytes) {
  if (size_ + bytes > buffer_.size()) buffer_.resize((size_ + bytes) * 3 / 2);
  size_ += bytes;
  return buffer_.data() + size_ - bytes;
}

void CanonicalWriter::put(Value value) {
  yyjson_val* const node = value.node();
  const std::size_t length = unsafe_yyjson_get_len(node);
  yyjson_val* child = node + 1;
  switch (unsafe_yyjson_get_type(node)) {
    case YYJSON_TYPE_STR: put_quoted({unsafe_yyjson_get_str(node), length}, is_plain(node)); break;
    case YYJSON_TYPE_NUM: put_number(value); break;
    case YYJSON_TYPE_ARR:
      *extend(1) = '[';
      for (std::size_t i = 0; i < length; ++i, child = unsafe_yyjson_get_next(child)) {
        if (i > 0) *extend(1) = ',';
        put(Value(child));
      }
      *extend(1) = ']';
      break;
    case YYJSON_TYPE_OBJ:
      for (std::size_t i = 0; i < length; ++i, child = unsafe_yyjson_get_next(child + 1)) {
        const std::string_view key(unsafe_yyjson_get_str(child), unsafe_yyjson_get_len(child));
        pending_.push_back({{key, Value(child + 1)}, is_plain(child)});
      }
      put_members(pending_.size() - length);
      break;
    default: {
      const std::string_view word = value.is_true() ? "true" : value.is_false() ? "false" : "null";
      copy(extend(word.size()), word);
    }
  }
}

void CanonicalWriter::sort_members(std::span<Pending> members) {
  constexpr std::size_t kFew = 24;
  const auto before = [](const Pending& a, const Pending& b) { return sorts_before(a.member.key, b.member.key); };
  if (members.size() > kFew) return sort_by(members, before);
  for (std::size_t next = 1; next < members.size(); ++next) {
    const Pending moving = members[next];
    std::size_t place = next;
    for (; place > 0 && before(moving, members[place - 1]); --place) members[place] = members[place - 1];
    members[place] = moving;
  }
}

void CanonicalWriter::put_members(std::size_t first) {
  const std::size_t last = pending_.size();
  sort_members(std::span(pending_).subspan(first));
  *extend(1) = '{';
  for (std::size_t i = first; i < last; ++i) {
    if (i > first) *extend(1) = ',';
    put_quoted(pending_[i].member.key, pending_[i].plain);
    *extend(1) = ':';
    put(pending_[i].member.value);
  }
  *extend(1) = '}';
  pending_.resize(first);
}

void CanonicalWriter::put_quoted(std::string_view text, bool plain) {
  if (!plain && std::ranges::any_of(text, needs_escape)) {
    const std::string escaped = quoted(text);
    copy(extend(escaped.size()), escaped);
    return;
  }
  char* const out = extend(text.size() + 2);
  out[0] = '"';
  copy(out + 1, text);
  out[text.size() + 1] = '"';
}

void CanonicalWriter::put_number(Value value) {
  constexpr std::int64_t kLargestExact = std::int64_t{1} << 53;
  yyjson_val* const node = value.node();
  const double number = yyjson_get_num(node);
  if (yyjson_is_uint(node)) rounded_ |= yyjson_get_uint(node) > std::uint64_t{kLargestExact};
  if (yyjson_is_sint(node)) rounded_ |= yyjson_get_sint(node) < -kLargestExact;
  if (yyjson_is_real(node)) rounded_ |= std::abs(number) > static_cast<double>(kLargestExact);
  if (yyjson_is_uint(node) && number < 1e9) {
    // Most numbers are small counts.
    std::array<char, 9> digits{};
    const char* const end =
        std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<std::uint32_t>(number)).ptr;
    copy(extend(end - digits.data()), {digits.data(), end});
    return;
  }
  number_.clear();
  append_exact(number_, number);
  copy(extend(number_.size()), number_);
}

std::string canonical(Value value) { return std::string(CanonicalWriter().write(value)); }

void append_quoted(std::string& out, std::string_view text) {
  constexpr std::string_view kSpecial = "\"\\\b\f\n\r\t";
  constexpr std::string_view kEscapes = R"("\bfnrt)";
  out += '"';
  while (true) {
    const auto clean = static_cast<std::size_t>(std::ranges::find_if(text, needs_escape) - text.begin());
    out += text.substr(0, clean);
    if (clean == text.size()) break;
    const char c = text[clean];
    if (const std::size_t special = kSpecial.find(c); special != std::string_view::npos) {
      out.append(1, '\\').append(1, kEscapes[special]);
    } else {
      out.append(c < 0x10 ? "\\u000" : "\\u001").append(1, "0123456789abcdef"[c & 15]);
    }
    text.remove_prefix(clean + 1);
  }
  out += '"';
}

std::string quoted(std::string_view text) {
  std::string out;
  append_quoted(out, text);
  return out;
}

std::string indented(std::string_view canonical) {
  std::string out;
  std::size_t depth = 0;
  bool in_string = false;
  const auto new_line = [&] { out.append("\n").append(2 * depth, ' '); };
  for (std::size_t i = 0; i < canonical.size(); ++i) {
    const char c = canonical[i];
    const bool opens = !in_string && (c == '{' || c == '[');
    if (c == '\\' || (opens && (canonical[i + 1] == '}' || canonical[i + 1] == ']'))) {
      out += canonical.substr(i++, 2);
      continue;
    }
    if (!in_string && (c == '}' || c == ']')) {
      --depth;
      new_line();
    }
    out += c;
    if (c == '"') in_string = !in_string;
    if (opens) ++depth;
    if (opens || (!in_string && c == ',')) new_line();
    if (!in_string && c == ':') out += ' ';
  }
  return out;
}

}  // namespace kiview::json
