// The small pieces of text that pages are made of. All text from a record comes through here, and stays text.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/catalog/catalog.hpp"
#include "core/page/model.hpp"
#include "core/page/route.hpp"

namespace kiview::page {

Span plain(std::string_view text);
Span dim(std::string_view text);
Span bold(std::string_view text);
Span mono(std::string_view text);
Span toned(std::string_view text, Tone tone);
/// With the mark that goes with the tone.
Span marked(std::string_view text, Tone tone);
Span link(std::string_view text, const Route& route);
/// A link if `address` is http or https, and otherwise plain text.
Span web_link(std::string_view text, std::string_view address);
/// "do:verb", with `value` as its one parameter if there is a `key`.
Span action(std::string_view text, std::string_view verb, std::string_view key = "", std::string_view value = "");

/// A digest's first digits, which copy the whole.
Span digest_span(std::string_view digest, std::size_t digits = 12);

/// Adds `part` to a line of parts with dots between them. An empty part adds nothing.
void append_dotted(Text& text, Span part);
Text dotted(std::initializer_list<Span> parts);

Route route_of(const Manifest& manifest);
Route route_of(const Group& group);
Route compare_route(const Run& a, const Run& b);

/// A manifest's name as a link to its page, or a word on its absence.
Span link_to(const Manifest* manifest);
/// The name of what a run names, as a link if it is loaded.
Span link_in(const Run& run, Kind kind);

/// The words alone.
std::string text_of(std::span<const Span> spans);

std::string date_of(const Run& run);

Tone tone_of(Severity severity);

}  // namespace kiview::page
