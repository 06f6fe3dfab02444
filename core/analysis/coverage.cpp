#include "core/analysis/coverage.hpp"

#include <algorithm>

#include "core/analysis/lookup.hpp"
#include "core/analysis/names.hpp"

namespace kiview::analysis {

Coverage coverage_of(const Catalog& catalog) {
  if (catalog.by_digest.empty()) return {};
  Coverage coverage{.assertions = Standing::pinned, .file_pinned = true};
  const auto add = [&](const Manifest& manifest) {
    coverage.assertions = std::min(coverage.assertions, manifest.standing_of_assertions());
    coverage.file_pinned &= manifest.in_pinned_file || manifest.outside_pin;
    coverage.any_outside_pin |= manifest.outside_pin;
    coverage.any_disputed |= marks_of(&manifest).disputed;
  };
  for (const Manifest& part : catalog.parts) add(part);
  for (const Run& run : catalog.all_runs) {
    add(run);
    coverage.any_asserted_figure |= standing_of_figures(run) == Standing::asserted;
  }
  coverage.any_incomplete_group = std::ranges::any_of(catalog.cohorts, &Cohort::incomplete);
  return coverage;
}

Standing standing_of_figures(const Run& run) { return run.broken ? Standing::asserted : run.standing(); }

Standing standing_of_names(const Run& run) {
  Standing standing = run.standing_of_assertions();
  if (standing == Standing::asserted) return standing;
  for (const Kind kind : {Kind::implementation, Kind::operation, Kind::project, Kind::model, Kind::configuration}) {
    if (const Manifest* part = part_of(run, kind)) standing = std::min(standing, part->standing_of_assertions());
  }
  return standing;
}

bool is_illustrative(const Run& run) {
  return run.illustrative || (!run.exported && dossier_of(run)["illustrative"].is_true());
}

}  // namespace kiview::analysis
