// UTF-16, as Windows tools write it, turned into UTF-8.
#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <string_view>

#include "core/input/sink.hpp"

namespace kiview::input {

/// The byte order, if the first four bytes are a byte order mark or two ASCII characters in UTF-16.
std::optional<std::endian> utf16_order(std::string_view lead);

/// Repairs nothing: a lone surrogate comes out as the invalid UTF-8 that the JSON reader rejects.
std::unique_ptr<Sink> utf16_decoder(std::endian order, std::unique_ptr<Sink> next, Summary& summary);

}  // namespace kiview::input
