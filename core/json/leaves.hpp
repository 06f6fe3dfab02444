// Documents as flat lists of fields, and the fields in which several differ.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/json/value.hpp"

namespace kiview::json {

struct Leaf {
  std::string path;  ///< Such as "timing.latencyNs.mean" or "cases[2].axes.m".
  Value value;       ///< A scalar, an array of scalars or an empty object.
};

/// Stops after 2 MiB of paths, far more than a page could show.
std::vector<Leaf> leaves(Value value);

/// A leaf for reading: a string without its quotes, an array as "[1, 2]", and nothing for what does not exist.
std::string shown(Value value);

struct Difference {
  std::string path;
  std::vector<Value> values;  ///< One for each document; it does not exist where that document lacks the field.
};

std::vector<Difference> differences(std::span<const Value> documents);

}  // namespace kiview::json
