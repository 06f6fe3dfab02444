// Finds the JSON objects in UTF-8 text: one to a line, pretty-printed, in arrays, or amid prose.
#pragma once

#include <memory>

#include "core/input/sink.hpp"
#include "core/input/strays.hpp"

namespace kiview::input {

/// Holds one document at a time. After one that cannot be read, it resumes at the next line that begins another.
std::unique_ptr<Sink> splitter(Consumer consumer, Strays& strays, std::uint32_t first_line = 1);

}  // namespace kiview::input
