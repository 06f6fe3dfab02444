#include "core/json/snapshot.hpp"

#include <yyjson.h>

#include <cstring>
#include <span>
#include <string_view>

#include "core/base/simd.hpp"
#include "core/json/nodes.hpp"

namespace kiview::json {
namespace {

constexpr std::size_t kMostBytes = 16'384;

/// yyjson lays a value out flat: each container, then all that is in it.
std::span<yyjson_val> nodes_of(Value value) {
  return {value.node(), value.exists() ? unsafe_yyjson_get_next(value.node()) : nullptr};
}

/// What a node holds besides its tag, which has its type and its length.
std::string_view content_of(yyjson_val& node) {
  if (unsafe_yyjson_is_str(&node)) return text_of(&node);
  return {reinterpret_cast<const char*>(&node.uni), unsafe_yyjson_is_num(&node) ? sizeof node.uni : 0};
}

}  // namespace

Snapshot::Snapshot(Value value) {
  std::string bytes;
  for (yyjson_val& node : nodes_of(value)) {
    const std::string_view content = content_of(node);
    if (bytes.size() + content.size() > kMostBytes) return;
    bytes.append(reinterpret_cast<const char*>(&node.tag), sizeof node.tag).append(content);
  }
  bytes_ = std::move(bytes);
}

bool Snapshot::matches(Value value) const {
  std::string_view rest = bytes_;
  for (yyjson_val& node : nodes_of(value)) {
    const std::string_view content = content_of(node);
    if (rest.size() < sizeof node.tag + content.size() || std::memcmp(rest.data(), &node.tag, sizeof node.tag) != 0)
      return false;
    rest.remove_prefix(sizeof node.tag);
    if (!same_bytes(rest.substr(0, content.size()), content)) return false;
    rest.remove_prefix(content.size());
  }
  return rest.empty() && !bytes_.empty();
}

}  // namespace kiview::json
