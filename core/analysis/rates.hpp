// TFLOP/s and GB/s, derived only where the manifests leave nothing in the formula to guess.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/catalog/catalog.hpp"

namespace kiview::analysis {

/// What one call of a workload does.
struct Work {
  double amount;          ///< Floating-point operations or bytes.
  std::string_view unit;  ///< Of the rate: "TFLOP/s" or "GB/s".
  std::string formula;

  /// None unless the run's primary measurement is a latency.
  [[nodiscard]] std::optional<double> rate_of(const Run& run) const;
};

/// A plain GEMM counts operations, and a norm or elementwise operation counts bytes. Anything else has no formula: a
/// paged cache, for one, is listed whole and read only in part.
std::optional<Work> work_of(const Manifest* workload);

}  // namespace kiview::analysis
