#include "core/json/reader.hpp"

#include <yyjson.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace kiview::json {
namespace {

std::string_view key_of(yyjson_val* key) { return {unsafe_yyjson_get_str(key), unsafe_yyjson_get_len(key)}; }

/// A cheap first look: if no two keys share a signature, none is repeated.
bool may_repeat_a_key(yyjson_val* object) {
  constexpr unsigned kSlots = 1024;
  std::array<std::uint64_t, kSlots / 64> seen{};
  yyjson_val* key = unsafe_yyjson_get_first(object);
  for (std::size_t left = unsafe_yyjson_get_len(object); left > 0; --left, key = unsafe_yyjson_get_next(key + 1)) {
    const std::string_view text = key_of(key);
    if (text.empty()) return true;
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    const std::size_t slot = (text.size() * 251 + byte(0) * std::size_t{67} + byte(text.size() / 2) * std::size_t{13} +
                              byte(text.size() - 1)) %
                             kSlots;
    const std::uint64_t bit = std::uint64_t{1} << (slot % 64);
    if ((seen[slot / 64] & bit) != 0) return true;
    seen[slot / 64] |= bit;
  }
  return false;
}

/// The second use of a key that `object` has twice.
std::optional<std::string_view> repeated_key(yyjson_val* object) {
  if (!may_repeat_a_key(object)) return std::nullopt;
  std::vector<std::string_view> keys;
  keys.reserve(unsafe_yyjson_get_len(object));
  for (const Member member : Value(object).members()) keys.push_back(member.key);
  std::ranges::sort(keys, [](auto a, auto b) { return a.size() != b.size() ? a.size() < b.size() : a < b; });
  const auto first = std::ranges::adjacent_find(keys);
  if (first == keys.end()) return std::nullopt;
  return first[0].data() > first[1].data() ? first[0] : first[1];
}

/// What yyjson lets through: duplicate keys and deep nesting. `pool` is its copy of the text, at the same offsets.
std::optional<Error> check(yyjson_val* container, const char* pool, int depth) {
  if (depth > limit::kNesting) return Error{.cause = limit::kNestingPassed, .past_limit = true};
  const bool object = unsafe_yyjson_is_obj(container);
  if (const auto key = object ? repeated_key(container) : std::nullopt) {
    return Error{cat("duplicate key \"", clipped(*key, 60), "\""), static_cast<std::size_t>(key->data() - pool)};
  }
  yyjson_val* const end = unsafe_yyjson_get_next(container);
  for (yyjson_val* child = container + 1; child < end; child = unsafe_yyjson_get_next(child)) {
    if (!unsafe_yyjson_is_ctn(child)) continue;
    if (auto error = check(child, pool, depth + 1)) return error;
  }
  return std::nullopt;
}

bool has_too_many_values(std::string_view text) {
  if (text.size() < limit::kDocumentValues) return false;
  std::size_t values = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == ',' || c == ':' || c == '[')) ++values;
  }
  return values > limit::kDocumentValues;
}

/// yyjson's message, with the likely culprit where an editor is known to cause it.
std::string explain(std::string_view message, std::string_view text, std::size_t offset) {
  const std::string_view near = text.substr(std::min(offset - std::min<std::size_t>(offset, 80), text.size()), 84);
  if (message.contains("UTF-8") || message.contains("utf-8")) {
    return "invalid UTF-8; if an editor saved the file in a legacy code page, get it again and keep it as UTF-8";
  }
  if (message.contains("surrogate")) return "a lone surrogate in a string";
  if (message.contains("infinity")) return "a number overflows a double";
  if (near.contains("\x1B[")) return "terminal colour codes are in the record; save it again without colour";
  if (near.contains("“") || near.contains("”")) {
    return "smart quotes stand where JSON needs plain ones; copy the record again into a plain-text editor";
  }
  if (text.substr(std::min(offset, text.size())).starts_with("\u00A0")) {
    return "a no-break space stands between JSON values; copy the record again into a plain-text editor";
  }
  return cat("not valid JSON: ", message);
}

yyjson_doc* parse(std::string_view text, yyjson_read_err* error) {
  // Without the in-situ flag yyjson only reads from the pointer.
  return yyjson_read_opts(const_cast<char*>(text.data()), text.size(), YYJSON_READ_NOFLAG, nullptr, error);
}

}  // namespace

Value Document::root() const { return Value(yyjson_doc_get_root(tree_.get())); }

void Document::Free::operator()(yyjson_doc* tree) const { yyjson_doc_free(tree); }

std::expected<Document, Error> read(std::string_view text) {
  yyjson_read_err error{.code = YYJSON_READ_ERROR_MEMORY_ALLOCATION};
  yyjson_doc* const tree = has_too_many_values(text) ? nullptr : parse(text, &error);
  if (tree == nullptr && error.code == YYJSON_READ_ERROR_MEMORY_ALLOCATION) {
    return std::unexpected(Error{.cause = limit::kMemoryPassed, .past_limit = true});
  }
  if (tree == nullptr) return std::unexpected(Error{explain(error.msg, text, error.pos), error.pos});

  Document document(tree);
  if (!unsafe_yyjson_is_ctn(tree->root)) return document;
  if (auto fault = check(tree->root, tree->str_pool, 1)) return std::unexpected(std::move(*fault));
  return document;
}

Document reopen(std::string_view canonical) { return Document(parse(canonical, nullptr)); }

}  // namespace kiview::json
