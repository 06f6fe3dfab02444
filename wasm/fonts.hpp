// The embedded fonts in ImGui's atlas. The browser draws whatever character they lack.
#pragma once

#include <imgui.h>

#include <span>
#include <string_view>

#include "core/draw/scene.hpp"

namespace kiview::wasm {

/// Needs a current ImGui context, and comes before the functions below.
void add_fonts();

/// A font's glyphs, drawn for `ratio` device pixels to a CSS pixel.
ImFontBaked& glyphs(draw::Font font, float ratio);

/// A draw::Measure. It does not depend on the pixel ratio, so one layout serves them all.
float measure(std::string_view text, draw::Font font);

/// A face's TrueType file, so that HTML can match the canvas.
std::span<const unsigned char> font_file(draw::Face face);

}  // namespace kiview::wasm
