// The one RFC 8785 writer. Every digest of a manifest or key is the SHA-256 of its output.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/json/value.hpp"

namespace kiview::json {

/// Reuses its buffers, so each result is valid only until the next call.
class CanonicalWriter {
 public:
  std::string_view write(Value value);
  /// An object of these members, in any order. Ones that do not exist are left out.
  std::string_view write_object(std::initializer_list<Member> members);

  /// Whether the last result holds an integer past 2^53, whose last digits a double drops.
  [[nodiscard]] bool rounded() const { return rounded_; }

 private:
  struct Pending {
    Member member;
    bool plain;  ///< The key needs no escapes.
  };

  static void sort_members(std::span<Pending> members);
  void put(Value value);
  void put_members(std::size_t first);
  void put_quoted(std::string_view text, bool plain);
  void put_number(Value value);
  char* extend(std::size_t bytes);

  std::string buffer_;
  std::size_t size_ = 0;
  std::vector<Pending> pending_;  ///< The members of every object that is open, outermost first.
  std::string number_;
  bool rounded_ = false;
};

std::string canonical(Value value);

/// `text` as a JSON string.
void append_quoted(std::string& out, std::string_view text);
std::string quoted(std::string_view text);

/// Canonical text laid out on indented lines, with every token as it was.
std::string indented(std::string_view canonical);

}  // namespace kiview::json
