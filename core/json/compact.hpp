// A shortcut for what exports and canonical text look like: one object with no white space and no escapes. It finds the
// ends of strings sixteen bytes at a time, where yyjson takes one. It never rejects anything: whatever it is not sure
// of is left to the general reader, which so remains the only judge of bad input.
#pragma once

#include <string_view>

struct yyjson_alc;
struct yyjson_doc;

namespace kiview::json {

/// The nodes that yyjson would make of `text`, with no key twice and within the limit on nesting; or null.
/// The allocator must leave `kSlack` after each block.
yyjson_doc* read_compact(std::string_view text, const yyjson_alc& allocator);

}  // namespace kiview::json
