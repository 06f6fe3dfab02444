// Finds the JSON objects in UTF-8 text: one to a line, pretty-printed, in arrays, or amid prose.
#pragma once

#include <memory>

#include "core/input/sink.hpp"

namespace kiview::input {

/// Holds one document at a time. After one that cannot be read, it resumes at the next line that begins another.
std::unique_ptr<Sink> splitter(Consumer consumer, Summary& summary);

}  // namespace kiview::input
