#include "core/draw/chart.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace kiview::draw {

float chart(Scene& scene, const page::Chart& chart, Slot slot) {
  if (chart.series.empty()) return slot.y;
  if (chart.kind == page::Chart::Kind::bars) return bars(scene, chart, slot);
  return chart.kind == page::Chart::Kind::plot ? plot(scene, chart, slot) : heat(scene, chart, slot);
}

float x_axis(Scene& scene, const Scale& scale, Rect area, Slot slot, bool grid) {
  constexpr float kGap = 10;
  float widest = 0;
  for (const Tick& tick : scale.ticks(6)) widest = std::max(widest, width_of(scene, tick.text, kSmall));
  const int most = std::min(static_cast<int>(area.width / (widest + (2 * kGap))), 10);

  float taken = slot.x - kGap;
  for (const Tick& tick : scale.ticks(most)) {
    const float x = area.x + (scale.share(tick.value) * area.width);
    const float half = width_of(scene, tick.text, kSmall) / 2;
    const float middle = std::max(std::min(x, slot.right() - half), slot.x + half);
    scene.add(Box{grid ? Rect{x - 0.5F, area.y, 1, area.height} : Rect{x - 0.5F, area.bottom(), 1, 4}});
    if (middle - half < taken + kGap) continue;
    label(scene, tick.text, {middle, area.bottom() + 13}, aligned(kSmall, Align::centre));
    taken = middle + half;
  }
  return area.bottom() + 22;
}

void add_target(Scene& scene, const page::Point& point, Rect rect) {
  const std::string values = point.tip.empty() ? point.text.str() : join(point.tip, "\n");
  const std::string tip = values.contains(point.label.str()) ? values : join({point.label, values}, "\n");
  scene.targets.push_back({rect, tip, point.link});
}

}  // namespace kiview::draw
