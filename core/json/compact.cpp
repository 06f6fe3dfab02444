#include "core/json/compact.hpp"

#include <yyjson.h>

#include <cstdint>
#include <cstring>
#include <new>

#include "core/base/limits.hpp"
#include "core/base/simd.hpp"
#include "core/base/text.hpp"
#include "core/json/nodes.hpp"

namespace kiview::json {
namespace {

/// Room is set aside for as many nodes as the text could hold, which is eight times its size.
constexpr std::size_t kLongestText = 65'536;

constexpr std::uint64_t tag_of(std::uint8_t type, std::uint64_t length = 0) { return length << YYJSON_TAG_BIT | type; }

// Each of these takes the place where a value begins, and gives the place after it, or null to give up. A block of
// zeros follows the text, and no value holds a zero, so none reads further.

[[gnu::noinline]] char* pass_character(char* at) {
  std::string_view rest(at, 4);
  return static_cast<unsigned char>(*at) < 0x80 || pop_character(rest) == kReplacement ? nullptr
                                                                                       : at + (4 - rest.size());
}

[[gnu::always_inline]] inline char* read_string(char* quote, yyjson_val& node) {
  char* const start = quote + 1;
  char* at = start;
  while (true) {
    // As signed bytes, those past ASCII are below the space too.
    const auto bytes = __builtin_convertvector(sixteen_at(at), SignedBytes16);
    const std::size_t plain = first_in((bytes == '"') | (bytes == '\\') | (bytes < ' '));
    at += plain;
    if (plain == sizeof(Bytes16)) continue;
    if (*at == '"') break;
    at = pass_character(at);
    if (at == nullptr) return nullptr;
  }
  node.tag = tag_of(YYJSON_TYPE_STR | YYJSON_SUBTYPE_NOESC, at - start);
  node.uni.str = start;
  *at = '\0';
  return at + 1;
}

char* read_scalar(char* at, yyjson_val& node) {
  const auto word = [&](std::string_view text, std::uint8_t type) {
    node.tag = tag_of(type);
    return same_bytes({at, text.size()}, text) ? at + text.size() : nullptr;
  };
  if (*at == 'n') return word("null", YYJSON_TYPE_NULL);
  if (*at == 't') return word("true", YYJSON_TYPE_BOOL | YYJSON_SUBTYPE_TRUE);
  if (*at == 'f') return word("false", YYJSON_TYPE_BOOL | YYJSON_SUBTYPE_FALSE);
  if (*at != '-' && !is_digit(*at)) return nullptr;
  const char* const end = yyjson_read_number(at, &node, YYJSON_READ_NOFLAG, nullptr, nullptr);
  return end != nullptr ? at + (end - at) : nullptr;
}

[[gnu::noinline]] bool is_repeated(yyjson_val* key, yyjson_val* first) {
  for (; first < key; first = unsafe_yyjson_get_next(first + 1)) {
    if (same_bytes(text_of(first), text_of(key))) return true;
  }
  return false;
}

/// Fills `container`, and the nodes after it with all that it holds.
[[gnu::noinline]] char* read_container(char* at, yyjson_val& container, int depth) {
  if (depth > limit::kNesting) return nullptr;
  const bool object = *at++ == '{';
  const char closer = object ? '}' : ']';
  yyjson_val* node = &container + 1;
  std::size_t length = 0;
  KeyFilter keys;
  for (bool more = *at != closer; more; ++length) {
    if (object) {
      if (*at != '"' || length == KeyFilter::kMostKeys) return nullptr;
      at = read_string(at, *node);
      if (at == nullptr || *at != ':') return nullptr;
      if (keys.may_repeat(text_of(node)) && is_repeated(node, &container + 1)) return nullptr;
      ++at;
      ++node;
    }
    if (*at == '{' || *at == '[') {
      at = read_container(at, *node, depth + 1);
      if (at == nullptr) return nullptr;
      node = unsafe_yyjson_get_next(node);
    } else {
      at = *at == '"' ? read_string(at, *node) : read_scalar(at, *node);
      if (at == nullptr) return nullptr;
      ++node;
    }
    more = *at == ',';
    if (more) ++at;
  }
  container.tag = tag_of(object ? YYJSON_TYPE_OBJ : YYJSON_TYPE_ARR, length);
  container.uni.ofs = (node - &container) * sizeof(yyjson_val);
  return *at == closer ? at + 1 : nullptr;
}

}  // namespace

yyjson_doc* read_compact(std::string_view text, const yyjson_alc& allocator) {
  if (!text.starts_with("{\"") || text.size() > kLongestText) return nullptr;
  // Every node but an open container's takes two bytes of text with its punctuation.
  constexpr std::size_t kHeader = (sizeof(yyjson_doc) / sizeof(yyjson_val)) + 1;
  const std::size_t most_nodes = kHeader + (text.size() / 2) + limit::kNesting + 2;
  auto* const nodes = static_cast<yyjson_val*>(allocator.malloc(allocator.ctx, most_nodes * sizeof(yyjson_val)));
  if (nodes == nullptr) return nullptr;
  auto* const copy = static_cast<char*>(allocator.malloc(allocator.ctx, text.size() + sizeof(Bytes16)));
  auto* const tree = new (nodes) yyjson_doc{.root = nodes + kHeader, .alc = allocator, .str_pool = copy};
  if (copy != nullptr) {
    std::memcpy(copy, text.data(), text.size());
    std::memset(copy + text.size(), 0, sizeof(Bytes16));
    if (read_container(copy, *tree->root, 1) == copy + text.size()) return tree;
  }
  yyjson_doc_free(tree);
  return nullptr;
}

}  // namespace kiview::json
