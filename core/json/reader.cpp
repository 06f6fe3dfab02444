#include "core/json/reader.hpp"

#include <yyjson.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "core/base/limits.hpp"
#include "core/base/sort.hpp"
#include "core/base/text.hpp"
#include "core/json/compact.hpp"
#include "core/json/fields.hpp"

namespace kiview::json {
namespace {

std::string_view key_of(yyjson_val* key) { return {unsafe_yyjson_get_str(key), unsafe_yyjson_get_len(key)}; }

/// The second use of a key that a large `object` has twice.
std::optional<std::string_view> repeated_key_by_sorting(yyjson_val* object) {
  std::vector<std::string_view> keys;
  for (const Member member : Value(object).members()) keys.push_back(member.key);
  sort_by(keys, std::less{});
  const auto first = std::ranges::adjacent_find(keys);
  return first == keys.end() ? std::nullopt : std::optional(first[1]);
}

/// Looks for what yyjson lets through. Only a key with the signature of an earlier one is compared.
class Strictness {
 public:
  bool holds(yyjson_val* container, int depth) {
    constexpr std::size_t kMostCompared = 64;
    if (depth > limit::kNesting) return false;
    const bool object = unsafe_yyjson_is_obj(container);
    const std::size_t count = unsafe_yyjson_get_len(container);
    if (object && count > kMostCompared && (repeated_ = repeated_key_by_sorting(container))) return false;
    std::array<std::uint64_t, 8> signatures{};
    yyjson_val* child = container + 1;
    for (std::size_t i = 0; i < count; ++i) {
      if (object) {
        const std::string_view key = key_of(child++);
        const std::uint32_t signature = signature_of(key) >> 23;
        std::uint64_t& word = signatures[signature / 64];
        const std::uint64_t bit = std::uint64_t{1} << (signature % 64);
        if ((word & bit) != 0 && count <= kMostCompared && Value(container)[key].node() != child) {
          repeated_ = key;
          return false;
        }
        word |= bit;
      }
      if (!unsafe_yyjson_is_ctn(child)) {
        ++child;
      } else if (holds(child, depth + 1)) {
        child = unsafe_yyjson_get_next(child);
      } else {
        return false;
      }
    }
    return true;
  }

  /// After `holds` said no. `pool` is yyjson's copy of the text, at the same offsets.
  [[nodiscard]] Error error(const char* pool) const {
    if (!repeated_) return {.cause = limit::kNestingPassed, .past_limit = true};
    return {cat("duplicate key \"", clipped(*repeated_, 60), "\""), static_cast<std::size_t>(repeated_->data() - pool)};
  }

 private:
  std::optional<std::string_view> repeated_;
};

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
  static constexpr yyjson_alc kWithSlack = {
      .malloc = [](void*, std::size_t size) { return std::malloc(size + kSlack); },
      .realloc = [](void*, void* old, std::size_t, std::size_t size) { return std::realloc(old, size + kSlack); },
      .free = [](void*, void* block) { std::free(block); },
  };
  if (yyjson_doc* const tree = read_compact(text, kWithSlack)) return tree;
  // Without the in-situ flag yyjson only reads from the pointer.
  return yyjson_read_opts(const_cast<char*>(text.data()), text.size(), YYJSON_READ_NOFLAG, &kWithSlack, error);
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
  if (Strictness strict; !strict.holds(tree->root, 1)) return std::unexpected(strict.error(tree->str_pool));
  return document;
}

Document reopen(std::string_view canonical) { return Document(parse(canonical, nullptr)); }

}  // namespace kiview::json
