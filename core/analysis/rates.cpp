#include "core/analysis/rates.hpp"

#include <algorithm>
#include <array>

#include "core/analysis/axes.hpp"
#include "core/analysis/figures.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/json/leaves.hpp"

namespace kiview::analysis {
namespace {

constexpr std::string_view kFlops = "TFLOP/s";

std::optional<double> bytes_per_element(std::string_view dtype) {
  if (dtype == "fp64" || dtype == "int64") return 8;
  if (dtype == "fp32" || dtype == "int32") return 4;
  if (dtype == "fp16" || dtype == "bf16" || dtype == "int16") return 2;
  if (dtype.starts_with("fp8") || dtype == "int8" || dtype == "uint8" || dtype == "bool") return 1;
  return std::nullopt;
}

std::optional<double> bytes_of(json::Value tensor, std::span<const Axis> axes) {
  auto bytes = bytes_per_element(tensor["dtype"].text());
  for (const json::Value dimension : tensor["shape"].items()) {
    const auto length = dimension.is_text() ? value_of(axes, dimension.text()) : dimension.number();
    if (!bytes || !length) return std::nullopt;
    *bytes *= *length;
  }
  return bytes;
}

/// One product of two matrices into one [m, n] result. Batches, groups and second products all fail this.
bool is_plain_gemm(json::Value operation) {
  if (operation["outputs"].size() != 1 ||
      lower(json::shown(operation["outputs"].item(0).at("tensor.shape"))) != "[m, n]")
    return false;
  int right_operands = 0;
  for (const json::Value input : operation["inputs"].items()) {
    const json::Value shape = input.at("tensor.shape");
    const bool indexes = shape.size() == 1 && input.at("tensor.dtype").text().starts_with("int");
    if (shape.size() > 2 || indexes) return false;
    const std::string text = lower(json::shown(shape));
    if (text == "[n, k]" || text == "[k, n]") ++right_operands;
  }
  return right_operands <= 1;
}

std::optional<Work> gemm_work(json::Value operation, std::span<const Axis> axes) {
  const auto m = value_of(axes, "m");
  const auto n = value_of(axes, "n");
  const auto k = value_of(axes, "k");
  if (!m || !n || !k || !is_plain_gemm(operation)) return std::nullopt;
  return Work{2 * *m * *n * *k, kFlops,
              cat("2·m·n·k ÷ time, with m = ", exact(*m), ", n = ", exact(*n), ", k = ", exact(*k))};
}

std::optional<Work> traffic(json::Value operation, json::Value workload, std::span<const Axis> axes) {
  double total = 0;
  for (const std::string_view side : {"inputs", "outputs"}) {
    if (operation[side].size() == 0) return std::nullopt;
    for (const json::Value port : operation[side].items()) {
      if (!port["tensor"]) continue;
      const json::Value given = workload["tensors"][port["name"].text()];
      const auto bytes = bytes_of(given ? given : port["tensor"], axes);
      if (!bytes) return std::nullopt;
      total += *bytes;
    }
  }
  return Work{total, "GB/s",
              cat("each input read once and each output written once, ", grouped(total), " bytes, ÷ time")};
}

}  // namespace

std::optional<double> Work::rate_of(const Run& run) const {
  const auto scale = time_scale(run);
  if (!scale || !run.primary() || run.primary()->metric != "latency" || run.value() <= 0 || !run.passed())
    return std::nullopt;
  return amount / (run.value() * *scale) / (unit == kFlops ? 1e3 : 1);
}

std::optional<Work> work_of(const Manifest* workload) {
  constexpr auto kBandwidthBound =
      std::to_array<std::string_view>({"rmsnorm", "layernorm", "normalization", "elementwise"});
  if (workload == nullptr) return std::nullopt;
  const json::Document own = workload->open();
  const json::Document operation = open_operation(*workload);
  if (own.at("spec.cases")) return std::nullopt;
  const std::vector<Axis> axes = axes_of(own.at("spec.axes"), operation["spec"]);
  const std::string_view family = operation.at("spec.family").text();
  if (family == "gemm") return gemm_work(operation["spec"], axes);
  if (std::ranges::contains(kBandwidthBound, family)) return traffic(operation["spec"], own["spec"], axes);
  return std::nullopt;
}

}  // namespace kiview::analysis
