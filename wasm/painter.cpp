#include "wasm/painter.hpp"

#include <GLES3/gl3.h>
#include <emscripten/em_js.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "wasm/fonts.hpp"

// clang-format off
EM_JS_DEPS(painter, "$GL");
EM_JS(void, bind_context, (), { GL.makeContextCurrent(GL.registerContext(Module["gl"], {majorVersion: 2})); });
// clang-format on

namespace kiview::wasm {
namespace {

using namespace draw;

/// Turns shapes into ImGui's triangles, in device pixels, and skips those outside the window.
struct Brush {
  ImDrawList& list;
  Window window;
  Theme theme;

  [[nodiscard]] ImVec2 at(Vec point) const { return {point.x * window.ratio, (point.y * window.ratio) - window.top}; }

  [[nodiscard]] bool shows(float top, float bottom) const {
    return at({0, bottom}).y > -4 && at({0, top}).y < window.height + 4;
  }

  [[nodiscard]] ImU32 tint(Ink ink, float opacity = 1) const {
    const std::uint32_t rgb = colour(ink, theme);
    return IM_COL32(rgb >> 16, (rgb >> 8) & 255, rgb & 255, std::lround(opacity * 255));
  }

  void operator()(const Box& box) const {
    if (!shows(box.rect.y, box.rect.bottom()) || box.rect.width <= 0) return;
    const float hairline = std::max(std::floor(window.ratio), 1.0F);
    const auto snap = [&](float start, float length, float end) {
      return length <= 1 ? start + hairline : std::round(end);
    };
    const ImVec2 start = at({box.rect.x, box.rect.y});
    const ImVec2 end = at({box.rect.right(), box.rect.bottom()});
    const ImVec2 from{std::round(start.x), std::round(start.y)};
    const ImVec2 to{snap(from.x, box.rect.width, end.x), snap(from.y, box.rect.height, end.y)};
    const float radius = box.radius * window.ratio;
    if (!box.outline) return list.AddRectFilled(from, to, tint(box.ink, box.opacity), radius);
    const float half = hairline / 2;
    list.PathRect({from.x + half, from.y + half}, {to.x - half, to.y - half}, radius);
    list.PathStroke(tint(box.ink, box.opacity), ImDrawFlags_Closed, hairline);
  }

  void operator()(const Line& line) const {
    const auto [top, bottom] = std::ranges::minmax(line.points, {}, &Vec::y);
    if (!shows(top.y, bottom.y)) return;
    for (const Vec point : line.points) list.PathLineTo(at(point));
    list.PathStroke(tint(line.ink), 0, line.width * window.ratio);
  }

  void operator()(const Dot& dot) const {
    if (!shows(dot.centre.y - dot.radius, dot.centre.y + dot.radius)) return;
    const float radius = dot.radius * window.ratio;
    if (!dot.ring) return list.AddCircleFilled(at(dot.centre), radius, tint(dot.ink));
    list.AddCircle(at(dot.centre), radius + 0.5F, tint(dot.ink), 0, kRingWidth * window.ratio);
  }

  /// ImGui's own AddText can neither turn text nor keep its baseline on a device pixel at a fractional ratio.
  void operator()(const Label& label) const {
    const float above = label.upward ? label.width : label.font.size * 1.2F;
    if (!shows(label.start.y - above, label.start.y + label.font.size)) return;
    const ImVec2 start = at(label.start);
    const ImVec2 origin{std::round(start.x), std::round(start.y)};
    const auto place = [&](float along, float below) {
      along *= window.ratio;
      below *= window.ratio;
      return label.upward ? ImVec2{origin.x + below, origin.y - along} : ImVec2{origin.x + along, origin.y + below};
    };
    ImFontBaked& baked = glyphs(label.font, window.ratio);
    float pen = 0;
    for (std::string_view rest = label.text; !rest.empty();) {
      const ImFontGlyph& glyph = *baked.FindGlyph(pop_character(rest));
      if (glyph.Visible != 0) {
        // The browser's glyphs are not oversampled, so they are sharp only on whole pixels.
        const bool embedded = baked.ContainerFont->Sources[static_cast<int>(glyph.SourceIdx)]->FontLoader == nullptr;
        const float x = embedded ? pen : std::round(pen * window.ratio) / window.ratio;
        const float top = glyph.Y0 - baked.Ascent;
        const float bottom = glyph.Y1 - baked.Ascent;
        list.PrimReserve(6, 4);
        list.PrimQuadUV(place(x + glyph.X0, top), place(x + glyph.X1, top), place(x + glyph.X1, bottom),
                        place(x + glyph.X0, bottom), {glyph.U0, glyph.V0}, {glyph.U1, glyph.V0}, {glyph.U1, glyph.V1},
                        {glyph.U0, glyph.V1}, glyph.Colored != 0 ? IM_COL32_WHITE : tint(label.ink));
      }
      pen += glyph.AdvanceX;
    }
  }
};

bool has_webgl() { return ImGui::GetIO().BackendRendererUserData != nullptr; }

}  // namespace

void start_imgui() {
  if (ImGui::GetCurrentContext() != nullptr) return;
  // CreateContext would add the settings of windows and tables, and with them scanf, to the download.
  static ImGuiContext context(nullptr);
  ImGui::SetCurrentContext(&context);
  context.DrawListSharedData.Context = &context;
  ImGui::RegisterFontAtlas(context.IO.Fonts);
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  ImDrawListSharedData& shared = *ImGui::GetDrawListSharedData();
  shared.FontAtlas = ImGui::GetIO().Fonts;
  shared.InitialFlags = ImDrawListFlags_AntiAliasedLines | ImDrawListFlags_AntiAliasedFill;
  shared.SetCircleTessellationMaxError(0.1F);
  // Room for a page's glyphs, since each time that the atlas grows they are all packed again.
  shared.FontAtlas->TexMinWidth = 1024;
  shared.FontAtlas->TexMinHeight = 512;
  add_fonts();
}

void start_webgl() {
  const bool again = has_webgl();
  if (again) {
    // The lost context is still current, and ignores this. The atlas is uploaded again with the next frame.
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    for (ImTextureData* texture : ImGui::GetIO().Fonts->TexList) {
      texture->SetTexID(ImTextureID_Invalid);
      texture->SetStatus(ImTextureStatus_Destroyed);
    }
  }
  bind_context();
  if (!again) ImGui_ImplOpenGL3_Init();
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

// ImGui::NewFrame and Render would bring in its windows and navigation, a tenth of the download, for a page that has
// neither. This does their few steps that a draw list needs.
void paint(const Scene& scene, Window window, Theme theme) {
  static int frame = 0;
  static ImDrawList list(ImGui::GetDrawListSharedData());
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontAtlasUpdateNewFrame(&atlas, ++frame, true);
  ImFontAtlasUpdateDrawListsSharedData(&atlas);
  const ImVec2 size{window.width, window.height};
  list._ResetForNewFrame();
  list.PushTexture(atlas.TexRef);
  list.PushClipRect({0, 0}, size);

  const Brush brush{list, window, theme};

  for (const Shape& shape : scene.shapes) std::visit(brush, shape);
  if (!has_webgl()) return;

  const ImVec4 background = ImGui::ColorConvertU32ToFloat4(brush.tint(Ink::background));
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImDrawData data;
  data.DisplaySize = size;
  data.FramebufferScale = {1, 1};
  data.Textures = &atlas.TexList;
  data.AddDrawList(&list);
  ImGui_ImplOpenGL3_RenderDrawData(&data);
}

}  // namespace kiview::wasm
