// Lays charts out, for the screen and for SVG alike. Each function returns the bottom of what it drew.
#pragma once

#include "core/draw/scale.hpp"
#include "core/draw/scene.hpp"
#include "core/draw/text.hpp"
#include "core/page/model.hpp"

namespace kiview::draw {

/// A chart of any kind, without its title and caption.
float chart(Scene& scene, const page::Chart& chart, Slot slot);

// The three kinds, a file each, and what they share.

float bars(Scene& scene, const page::Chart& chart, Slot slot);
float plot(Scene& scene, const page::Chart& chart, Slot slot);
float heat(Scene& scene, const page::Chart& chart, Slot slot);

/// Below this width a chart gives up the room beside it for labels.
inline constexpr float kNarrowChart = 520;
inline constexpr Style kChartText{.size = 13, .leading = 18, .link = Ink::text, .lines = 1};

/// The ticks of an x axis under `area`, kept within `slot`, and with `grid` a line up from each.
float x_axis(Scene& scene, const Scale& scale, Rect area, Slot slot, bool grid);

/// Makes `rect` answer for a point.
void add_target(Scene& scene, const page::Point& point, Rect rect);

}  // namespace kiview::draw
