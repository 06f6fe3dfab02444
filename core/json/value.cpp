#include "core/json/value.hpp"

#include <yyjson.h>

#include <type_traits>

#include "core/base/simd.hpp"
#include "core/json/nodes.hpp"

namespace kiview::json {

Value Value::operator[](std::string_view key) const {
  if (!is_object()) return {};
  yyjson_val* const end = unsafe_yyjson_get_next(node_);
  for (yyjson_val* own = node_ + 1; own < end; own = unsafe_yyjson_get_next(own + 1)) {
    if (unsafe_yyjson_get_len(own) == key.size() && same_bytes(text_of(own), key)) return Value(own + 1);
  }
  return {};
}

Value Value::at(std::string_view path) const {
  std::size_t dot = 0;
  while (dot < path.size() && path[dot] != '.') ++dot;
  const Value member = (*this)[path.substr(0, dot)];
  return dot == path.size() ? member : member.at(path.substr(dot + 1));
}

Value Value::item(std::size_t index) const { return Value(yyjson_arr_get(node_, index)); }

Value::operator bool() const { return exists() && !yyjson_is_null(node_); }
bool Value::is_object() const { return yyjson_is_obj(node_); }
bool Value::is_array() const { return yyjson_is_arr(node_); }
bool Value::is_text() const { return yyjson_is_str(node_); }
bool Value::is_true() const { return yyjson_is_true(node_); }
bool Value::is_false() const { return yyjson_is_false(node_); }

std::string_view Value::text() const { return is_text() ? text_of(node_) : std::string_view(); }

std::optional<double> Value::number() const {
  if (!yyjson_is_num(node_)) return std::nullopt;
  return yyjson_get_num(node_);
}

std::size_t Value::size() const { return yyjson_is_ctn(node_) ? unsafe_yyjson_get_len(node_) : 0; }

Children<Value> Value::items() const {
  if (!is_array()) return {nullptr, 0};
  return {unsafe_yyjson_get_first(node_), size()};
}

Children<Member> Value::members() const {
  if (!is_object()) return {nullptr, 0};
  return {unsafe_yyjson_get_first(node_), size()};
}

// yyjson lays a document out flat, with each member's value right after its key.
template <class Element>
Element Children<Element>::operator*() const {
  if constexpr (std::is_same_v<Element, Member>) {
    return {text_of(node_), Value(node_ + 1)};
  } else {
    return Value(node_);
  }
}

template <class Element>
void Children<Element>::operator++() {
  node_ = unsafe_yyjson_get_next(std::is_same_v<Element, Member> ? node_ + 1 : node_);
  --left_;
}

template class Children<Value>;
template class Children<Member>;

}  // namespace kiview::json
