#include "core/analysis/axes.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace kiview::analysis {

std::vector<Axis> axes_of(json::Value given, json::Value operation_spec) {
  constexpr std::size_t kMostAxes = 64;
  const json::Value declared = operation_spec["axes"];
  std::vector<Axis> axes;
  std::size_t lookups = 0;
  const auto add = [&](std::string_view name) {
    if (axes.size() == kMostAxes || ++lookups > 16 * kMostAxes || std::ranges::contains(axes, name, &Axis::name))
      return;
    const json::Value rule = declared[name];
    const auto value = given[name].number() ? given[name].number() : rule["value"].number();
    if (value) axes.push_back({std::string(name), *value, rule && rule["role"].text() != "variable"});
  };
  for (const json::Value input : operation_spec["inputs"].items()) {
    for (const json::Value dimension : input.at("tensor.shape").items()) add(dimension.text());
  }
  for (const auto [name, value] : given.members()) add(name);
  for (const auto [name, rule] : declared.members()) add(name);
  return axes;
}

std::vector<Axis> axes_of(const Manifest& workload) {
  return axes_of(workload.open().at("spec.axes"), open_operation(workload)["spec"]);
}

std::optional<double> value_of(std::span<const Axis> axes, std::string_view name) {
  for (const Axis& axis : axes) {
    if (std::ranges::equal(axis.name, name, {}, to_lower, to_lower)) return axis.value;
  }
  return std::nullopt;
}

json::Document open_operation(const Manifest& manifest) {
  const Manifest* const operation = manifest.named(Kind::operation);
  return operation != nullptr ? operation->open() : json::Document();
}

}  // namespace kiview::analysis
