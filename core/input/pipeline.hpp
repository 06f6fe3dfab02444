// The way from a file's bytes to its documents. Leading bytes choose each step, never the file's name.
//
//   bytes → (gzip | zstd){0,3} → UTF-16? → HTML? → splitter → consumer
#pragma once

#include <memory>

#include "core/input/sink.hpp"

namespace kiview::input {

/// `summary` is complete once `finish` has succeeded. Hashing decompressed text would double the time of a load, so
/// it is done only with `hash_text`, when there is a pin that it might match.
std::unique_ptr<Sink> pipeline(Consumer consumer, Summary& summary, bool hash_text);

}  // namespace kiview::input
