// An axis: the range that it covers, where a value falls on it, and its round ticks.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "core/page/model.hpp"

namespace kiview::draw {

struct Tick {
  double value = 0;
  std::string text;  ///< With its unit.
};

class Scale {
 public:
  explicit Scale(const page::Axis& axis);

  /// Whether the axis has a place for `value`. A log axis has none for zero, and none has one for an infinity.
  [[nodiscard]] bool holds(double value) const;
  void cover(double value);
  /// Widens the range by `share` of itself at each end, though never across zero. It is not empty afterwards.
  void pad(double share);

  [[nodiscard]] double low() const { return low_; }
  [[nodiscard]] double high() const { return high_; }
  /// How far along `value` is, from 0 to 1. A value out of range is at the nearer end.
  [[nodiscard]] float share(double value) const;
  /// Round values within the range, in rising order: about as many as `most`, or fewer.
  [[nodiscard]] std::vector<Tick> ticks(int most) const;

 private:
  [[nodiscard]] double warp(double value) const;

  page::Quantity quantity_;
  bool log_;
  double low_ = std::numeric_limits<double>::max();
  double high_ = std::numeric_limits<double>::lowest();
};

}  // namespace kiview::draw
