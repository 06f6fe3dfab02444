// The way from a file's bytes to its text. Leading bytes choose each step, never the file's name.
//
//   bytes → (gzip | zstd){0,3} → UTF-16? → HTML? → text
#pragma once

#include <memory>

#include "core/input/sink.hpp"

namespace kiview::input {

/// The file is hashed at every layer of compression. Hashing the text inside them is a third of a whole reading, and
/// few pins name it, so past its first mebibyte that goes on only with `hash_text`.
std::unique_ptr<Sink> pipeline(std::unique_ptr<Sink> text, Summary& summary, bool hash_text);

}  // namespace kiview::input
