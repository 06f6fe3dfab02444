#include "core/json/fields.hpp"

#include <yyjson.h>

#include <limits>

#include "core/base/simd.hpp"
#include "core/json/nodes.hpp"

namespace kiview::json {

Fields::Fields(Value object) : object_(object) {
  if (!object.is_object() || object.size() > kPlaces / 2) return;
  yyjson_val* const start = object.node();
  yyjson_val* const end = unsafe_yyjson_get_next(start);
  indexed_ = end - start <= std::numeric_limits<std::uint16_t>::max();
  for (yyjson_val* key = start + 1; indexed_ && key < end; key = unsafe_yyjson_get_next(key + 1)) {
    std::size_t at = signature_of<kPlaces>(text_of(key));
    while (places_[at] != 0) at = (at + 1) % kPlaces;
    places_[at] = static_cast<std::uint16_t>(key - start);
  }
}

Value Fields::operator[](std::string_view key) const {
  if (!indexed_) return object_[key];
  for (std::size_t at = signature_of<kPlaces>(key); places_[at] != 0; at = (at + 1) % kPlaces) {
    yyjson_val* const own = object_.node() + places_[at];
    if (same_bytes(text_of(own), key)) return Value(own + 1);
  }
  return {};
}

}  // namespace kiview::json
