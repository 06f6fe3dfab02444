// The text of a saved web page.
#pragma once

#include <memory>
#include <string_view>

#include "core/input/sink.hpp"

namespace kiview::input {

/// The opening tag of the script element in which an evidence page keeps its records.
inline constexpr std::string_view kEvidenceTag = R"(<script type="application/x-ndjson" id="kiview-records">)";

bool is_html(std::string_view lead);

/// Drops tags, comments, styles and scripts other than evidence, and decodes entities. Line numbers stay as they were.
std::unique_ptr<Sink> html_decoder(std::unique_ptr<Sink> next, Summary& summary);

}  // namespace kiview::input
