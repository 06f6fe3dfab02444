// A read-only view of parsed JSON that is safe on any shape: whatever is absent or of another type reads as empty.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

struct yyjson_val;

namespace kiview::json {

template <class Element>
class Children;
struct Member;

class Value {
 public:
  Value() = default;
  explicit Value(yyjson_val* node) : node_(node) {}

  /// The member of an object.
  Value operator[](std::string_view key) const;
  /// The member at a dotted path, such as "timing.latencyNs.mean".
  [[nodiscard]] Value at(std::string_view path) const;
  /// The element of an array.
  [[nodiscard]] Value item(std::size_t index) const;

  /// True for anything that is there, `null` included.
  [[nodiscard]] bool exists() const { return node_ != nullptr; }
  /// True for anything that is there and is not `null`.
  explicit operator bool() const;

  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_true() const;
  [[nodiscard]] bool is_false() const;

  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::optional<double> number() const;
  /// How many elements or members it has.
  [[nodiscard]] std::size_t size() const;

  [[nodiscard]] Children<Value> items() const;
  [[nodiscard]] Children<Member> members() const;

  [[nodiscard]] yyjson_val* node() const { return node_; }

 private:
  yyjson_val* node_ = nullptr;
};

struct Member {
  std::string_view key;
  Value value;
};

/// The elements of an array or the members of an object, as a range that is its own iterator.
template <class Element>
class Children {
 public:
  Children(yyjson_val* first, std::size_t count) : node_(first), left_(count) {}

  [[nodiscard]] Children begin() const { return *this; }
  [[nodiscard]] std::nullptr_t end() const { return nullptr; }
  bool operator==(std::nullptr_t) const { return left_ == 0; }
  Element operator*() const;
  void operator++();

 private:
  yyjson_val* node_;
  std::size_t left_;
};

}  // namespace kiview::json
