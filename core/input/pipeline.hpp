// The way from a file's bytes to its text. Leading bytes choose each step, never the file's name.
//
//   bytes → (gzip | zstd){0,3} → UTF-16? → HTML? → text
#pragma once

#include <memory>

#include "core/input/sink.hpp"

namespace kiview::input {

/// The file is hashed at every layer of compression. Hashing the text inside them is a third of a whole reading, so it
/// is done only with `hash_text`, where there is or may be a pin to match it.
std::unique_ptr<Sink> pipeline(std::unique_ptr<Sink> text, Summary& summary, bool hash_text);

}  // namespace kiview::input
