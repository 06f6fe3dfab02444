#include "wasm/fonts.hpp"

#include <emscripten/em_js.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/text.hpp"

// web/element/glyphs.ts does the work of these two. Without it, as under Node, such characters are blank.
// clang-format off
EM_JS(float, glyph_advance, (unsigned code, bool bold), { return Module["glyphs"]?.advance(code, bold) ?? 1; });
EM_JS(bool, draw_glyph, (unsigned code, bool bold, float size, int width, int height, int left, int top, void* pixels), {
  return Module["glyphs"]?.draw(code, bold, size, {width, height, left, top}, HEAPU8.subarray(pixels));
});
// clang-format on

namespace kiview::wasm {
namespace {

using draw::Face;

// NOLINTBEGIN(*-avoid-c-arrays): #embed decides their sizes.
constexpr unsigned char kRegular[] = {
#embed "regular.ttf"
};
constexpr unsigned char kRegularExtended[] = {
#embed "regular-extended.ttf"
};
constexpr unsigned char kBold[] = {
#embed "bold.ttf"
};
constexpr unsigned char kBoldExtended[] = {
#embed "bold-extended.ttf"
};
constexpr unsigned char kMono[] = {
#embed "mono.ttf"
};
// NOLINTEND(*-avoid-c-arrays)

/// A negative size makes ImGui take every size as that of the em, as CSS does.
constexpr float kSizedByEm = -1;
/// From this size up, ImGui finds a glyph's advance without drawing it.
constexpr float kMeasuringSize = 128;

ImFont& font_of(Face face) { return *ImGui::GetIO().Fonts->Fonts[std::to_underlying(face)]; }

bool load_from_browser(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/, ImWchar code,
                       ImFontGlyph* glyph, float* advance_only) {
  const bool bold = baked->ContainerFont == &font_of(Face::bold);
  const float advance = glyph_advance(code, bold) * baked->Size;
  if (advance_only != nullptr) {
    *advance_only = advance;
    return true;
  }
  // The cell has room for ink that overhangs, and for a combining mark, which lies wholly to the left.
  const float density = baked->RasterizerDensity;
  const float size = baked->Size * density;
  const auto pixels_in = [](float length) { return static_cast<int>(std::ceil(length)); };
  const int left = pixels_in(size * (advance > 0 ? 0.15F : 0.8F));
  const int top = pixels_in(size * 1.1F);
  const int width = left + pixels_in((advance * density) + (size * 0.2F));
  const int height = top + pixels_in(size * 0.4F);
  const ImFontAtlasRectId cell = ImFontAtlasPackAddRect(atlas, width, height);
  if (cell == ImFontAtlasRectId_Invalid) return false;

  std::vector<unsigned char> pixels(static_cast<std::size_t>(width) * height * 4);
  glyph->Colored = draw_glyph(code, bold, size, width, height, left, top, pixels.data());
  glyph->Visible = true;
  glyph->PackId = cell;
  glyph->AdvanceX = advance;
  glyph->X0 = static_cast<float>(-left) / density;
  glyph->X1 = static_cast<float>(width - left) / density;
  glyph->Y0 = baked->Ascent - (static_cast<float>(top) / density);
  glyph->Y1 = glyph->Y0 + (static_cast<float>(height) / density);
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, cell), pixels.data(),
                                     ImTextureFormat_RGBA32, width * 4);
  return true;
}

/// One font that looks for each character in `files`, in order, and then asks the browser.
void add_font(std::initializer_list<std::span<const unsigned char>> files) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = kSizedByEm;
  config.GlyphMaxAdvanceX = 1000 * kSizedByEm;  // It is divided by SizePixels, so it must have the same sign.
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 3;
  for (const auto file : files) {
    config.FontData = const_cast<unsigned char*>(file.data());  // NOLINT(*-const-cast): the atlas only copies it.
    config.FontDataSize = static_cast<int>(file.size());
    atlas.AddFont(&config);
    config.MergeMode = true;
  }
  static ImFontLoader browser;
  browser.FontBakedLoadGlyph = load_from_browser;
  config.FontData = nullptr;
  config.FontDataOwnedByAtlas = true;
  config.FontLoader = &browser;
  atlas.AddFont(&config);
}

}  // namespace

void add_fonts() {
  // In the order of draw::Face.
  add_font({kRegular, kRegularExtended});
  add_font({kBold, kBoldExtended});
  add_font({kMono});
}

ImFontBaked& glyphs(draw::Font font, float ratio) { return *font_of(font.face).GetFontBaked(font.size, ratio); }

float measure(std::string_view text, draw::Font font) {
  ImFontBaked& baked = glyphs({kMeasuringSize, font.face}, 1);
  float width = 0;
  while (!text.empty()) width += baked.GetCharAdvance(pop_character(text));
  return width * font.size / kMeasuringSize;
}

std::span<const unsigned char> font_file(Face face) {
  return std::array<std::span<const unsigned char>, 3>{kRegular, kBold, kMono}[std::to_underlying(face)];
}

}  // namespace kiview::wasm
