// Traces runs back to the KernelBench timing files that they were made from.
#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/verify/checks.hpp"

namespace kiview::verify {
namespace {

using Runs = std::vector<Run*>;

/// A run's external id ends in "<level>/<problem>.py".
json::Value figures_for(json::Value file, const Run& run) {
  const auto parts = split(run.external_id, "/");
  return parts.size() < 2 ? json::Value() : file[parts[parts.size() - 2]][parts.back()];
}

struct Departure {
  std::string_view figure;
  std::optional<double> in_file;
  std::optional<double> in_run;
};

std::optional<Departure> compare(json::Value figures, const Run& run) {
  const auto nanoseconds = [&](std::string_view key) {
    return figures[key].number().transform([](double ms) { return std::round(ms * 1e6); });
  };
  for (const std::string_view key : {"mean", "min", "max", "std"}) {
    if (nanoseconds(key) != run.statistic(key)) return Departure{key, nanoseconds(key), run.statistic(key)};
  }
  const auto trials = figures["num_trials"].number();
  const auto samples = run.primary ? run.primary->samples : std::nullopt;
  if (!figures || trials != samples) return Departure{"num_trials", trials, samples};
  if (!run.confidence || !trials) return std::nullopt;

  const double margin = 1.96 * figures["std"].number().value_or(0) * 1e6 / std::sqrt(*trials);
  const double low = std::max(run.value() - margin, run.statistic("min").value_or(0));
  if (std::abs(low - run.confidence->low) > 1) return Departure{"interval", std::round(low), run.confidence->low};
  const double high = run.value() + margin;
  if (std::abs(high - run.confidence->high) > 1) return Departure{"interval", std::round(high), run.confidence->high};
  return std::nullopt;
}

/// The runs that a file was the source of. Its path says so; a file that was moved or renamed is known by its figures.
const Runs* runs_from(const std::map<std::string_view, Runs>& benchmarks, const File& file, json::Value figures) {
  const std::string path = cat("/", replaced(file.name, "\\", "/"));
  const Runs* best = nullptr;
  double best_share = 0.5;
  for (const auto& [benchmark, runs] : benchmarks) {
    if (path.ends_with(cat("/", benchmark))) return &runs;
    const auto agreeing =
        std::ranges::count_if(runs, [&](const Run* run) { return !compare(figures_for(figures, *run), *run); });
    const double share = static_cast<double>(agreeing) / static_cast<double>(runs.size());
    if (share < best_share) continue;
    best = &runs;
    best_share = share;
  }
  return best;
}

void trace(Catalog& catalog, const Timings& timings, json::Value figures, const Runs& runs) {
  const auto text = [](std::optional<double> number) { return number ? exact(*number) : "none"; };
  std::size_t agreeing = 0;
  for (Run* run : runs) {
    if (const auto fault = compare(figures_for(figures, *run), *run)) {
      catalog.report({Issue::source_mismatch, run->digest.text(),
                      cat("its ", fault->figure, " is not what ", timings.origin.file->name, " gives"),
                      run->entry->origin, text(fault->in_file), text(fault->in_run), run});
    } else {
      run->traced_to = timings.origin.file;
      ++agreeing;
    }
  }
  catalog.report(Issue::traced, timings.origin,
                 cat(grouped(agreeing), " of ", counted(runs.size(), "run"), " from ", runs.front()->benchmark,
                     " agree with this file"));
}

}  // namespace

void trace_timings(Catalog& catalog) {
  if (catalog.timings.empty()) return;
  std::map<std::string_view, Runs> benchmarks;
  for (Run& run : catalog.all_runs) {
    if (run.external_id.ends_with(".py") && run.benchmark.contains('/')) benchmarks[run.benchmark].push_back(&run);
  }
  for (const Timings& timings : catalog.timings) {
    const json::Document figures = json::reopen(timings.canonical);
    if (const Runs* runs = runs_from(benchmarks, *timings.origin.file, figures.root())) {
      trace(catalog, timings, figures.root(), *runs);
    } else {
      catalog.report(
          Issue::skipped, timings.origin,
          "no loaded run agrees with this timing file; to check runs against it, give it as HOST_FOLDER/FILE_NAME");
    }
  }
}

}  // namespace kiview::verify
