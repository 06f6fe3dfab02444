#include "core/page/parts/run_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/analysis/figures.hpp"
#include "core/analysis/names.hpp"
#include "core/base/numbers.hpp"
#include "core/base/sort.hpp"
#include "core/base/text.hpp"

namespace kiview::page {
namespace {

bool chain_is_loaded(const Manifest& manifest) {
  return std::ranges::all_of(manifest.links, [](const Link& link) {
    return !link.digest || (link.target != nullptr && chain_is_loaded(*link.target));
  });
}

Cell rank_cell(const Run& run, bool with_size) {
  if (run.rank == 0) return cell(dim(with_size ? unranked_word(run) : "–"));
  const bool tied = std::ranges::equal_range(run.cohort->ranked, run.rank, {}, &Run::rank).size() > 1;
  const std::string rank = cat(tied ? "=" : "", std::to_string(run.rank));
  return cell(plain(with_size ? cat(rank, " of ", grouped(run.cohort->ranked.size())) : rank), run.rank);
}

Cell value_cell(const Run& run) {
  if (!run.passed() || !run.primary) return cell(toned(analysis::value_text(run), Tone::bad));
  return cell(toned(analysis::value_text(run), run.broken ? Tone::bad : Tone::plain),
              run.value() * analysis::time_scale(run).value_or(1));
}

Cell ratio_cell(const Run& run) {
  constexpr double kLongestBar = 4;
  const double best = run.cohort->lead().value();
  if (run.rank == 0 || best <= 0) return cell(toned(run.rank == 0 ? unranked_word(run) : "", Tone::warning));
  const double ratio = run.value() / best;
  const double worst = run.cohort->ranked.back()->value() / best;
  Cell made = cell(plain(analysis::ratio_text(ratio)), ratio);
  made.bar = std::clamp(ratio / std::clamp(worst, 1.0, kLongestBar), 0.0, 1.0);
  return made;
}

Cell spread_cell(const Run& run) {
  const auto spread = analysis::spread_of(run);
  if (!spread || !run.primary) return cell(dim("none"));
  const double half = (spread->interval.high - spread->interval.low) / 2;
  return cell(dim(cat("± ", analysis::quantity_text(half, run.primary->unit))),
              half * analysis::time_scale(run).value_or(1));
}

/// The text of the columns that only name something.
using Naming = std::string (*)(const Run&);

Naming naming_of(RunColumn column) {
  switch (column) {
    case RunColumn::entrant: return analysis::entrant_of;
    case RunColumn::project: return [](const Run& run) { return analysis::name_in(run, Kind::project); };
    case RunColumn::operation:
      return
          [](const Run& run) { return analysis::name_in(run, run.kind == Kind::run ? Kind::operation : Kind::model); };
    case RunColumn::workload:
      return [](const Run& run) {
        return analysis::name_in(run, run.kind == Kind::run ? Kind::workload : Kind::serving_workload);
      };
    case RunColumn::gpu: return analysis::hardware_of;
    case RunColumn::observed: return date_of;
    default: return nullptr;
  }
}

Cell cell_of(const Draft& draft, const Run& run, RunColumn column) {
  switch (column) {
    case RunColumn::rank: return rank_cell(run, false);
    case RunColumn::place: return rank_cell(run, true);
    case RunColumn::entrant: return cell(run_link(run));
    case RunColumn::project: return cell(link_in(run, Kind::project));
    case RunColumn::operation: return cell(link(naming_of(column)(run), route_of(*run.cohort)));
    case RunColumn::workload:
    case RunColumn::gpu:
    case RunColumn::observed: return cell(plain(naming_of(column)(run)));
    case RunColumn::value: return value_cell(run);
    case RunColumn::against_best: return ratio_cell(run);
    case RunColumn::spread: return spread_cell(run);

    case RunColumn::entry_id: return cell(plain(run.external_id));
    case RunColumn::digests: return cell(digests_word(run));
    case RunColumn::collect: return cell(collect_action(draft, run, "Compare", "Remove"));
  }
  return {};
}

ColumnPlan plan_of(RunColumn column, bool serving, Standing figures, Standing names) {
  switch (column) {
    case RunColumn::rank: return {.title = "#", .standing = names};
    case RunColumn::place: return {.title = "Rank", .optional = 2, .right = true, .standing = names};
    case RunColumn::entrant: return {.title = serving ? "System" : "Implementation", .standing = names};
    case RunColumn::project: return {.title = serving ? "Submitter" : "Project", .optional = 4, .standing = names};
    case RunColumn::operation: return {.title = serving ? "Model" : "Operation", .optional = 1, .standing = names};
    case RunColumn::workload: return {.title = "Workload", .optional = 3, .standing = figures};
    case RunColumn::gpu: return {.title = "GPU", .optional = 2, .standing = figures};
    case RunColumn::value:
      return {.title = serving ? "Throughput" : "Time",
              .right = true,
              .standing = figures,
              .unit = serving ? "tokens/s" : "ns"};
    case RunColumn::against_best: return {.title = "Against #1", .optional = 1, .standing = names};
    case RunColumn::spread: return {.title = "Spread", .optional = 7, .right = true, .standing = figures, .unit = "ns"};
    case RunColumn::observed: return {.title = "Observed", .optional = 6, .standing = figures};
    case RunColumn::entry_id: return {.title = "Entry", .optional = 1, .standing = figures};
    case RunColumn::digests: return {.title = "Digests", .optional = 5};
    case RunColumn::collect: return {.optional = 4, .right = true};
  }
  return {};
}

}  // namespace

TablePlan run_table(Draft& draft, std::string_view id, const Runs& runs, std::initializer_list<RunColumn> columns) {
  draft.use(runs);
  // A column stands only as high as its weakest row.
  Standing figures = Standing::pinned;
  Standing names = Standing::pinned;
  for (const Run* run : runs) {
    figures = std::min(figures, run->broken ? Standing::asserted : run->standing());
    names = std::min(names, run->standing_of_assertions());
  }
  const bool serving =
      !runs.empty() && std::ranges::all_of(runs, [](const Run* run) { return run->kind == Kind::serving_run; });
  TablePlan plan{.id = id, .rows = runs.size()};
  for (const RunColumn column : columns) {
    if (column == RunColumn::collect && draft.setting.host != Setting::Host::app) continue;
    if (column == RunColumn::spread &&
        std::ranges::none_of(runs, [](const Run* run) { return analysis::spread_of(*run).has_value(); }))
      continue;
    plan.columns.push_back(plan_of(column, serving, figures, names));
    plan.columns.back().identifies =
        column == RunColumn::operation || column == RunColumn::workload || column == RunColumn::gpu;
    // Sorting by time would rank runs of different groups against each other.
    plan.columns.back().sortable = column != RunColumn::value || std::ranges::all_of(runs, [&](const Run* run) {
                                     return run->cohort == runs[0]->cohort;
                                   });
    plan.columns.back().cell = [&draft, &runs, column](std::size_t row) { return cell_of(draft, *runs[row], column); };
    if (const Naming name = naming_of(column))
      plan.columns.back().key = [&runs, name](std::size_t row) { return Key{name(*runs[row])}; };
  }
  return plan;
}

Blocks results_table(Draft& draft, Runs runs, bool by_several) {
  using enum RunColumn;
  const auto merit = [](const Run* run) {
    return std::tuple(run->rank == 0, run->rank, -std::ssize(run->cohort->ranked));
  };
  sort_by(runs, [&](const Run* a, const Run* b) { return merit(a) < merit(b); });
  const bool serving = std::ranges::contains(runs, Kind::serving_run, &Run::kind);
  TablePlan plan =
      serving ? run_table(draft, "results", runs, {entrant, workload, gpu, value, place, entry_id, collect})
      : by_several
          ? run_table(draft, "results", runs, {entrant, operation, workload, gpu, value, place, observed, collect})
          : run_table(draft, "results", runs, {workload, gpu, value, place, against_best, observed, digests, collect});
  if (!by_several) {
    plan.columns[0].optional = 0;
    plan.columns[0].cell = [&](std::size_t row) {
      return cell(link(analysis::name_in(*runs[row], Kind::workload), route_of(*runs[row])));
    };
  }
  plan.window = 25;
  return table(draft, plan);
}

std::string_view unranked_word(const Run& run) {
  if (run.broken) return "failed checks";
  if (run.lifecycle.retracted) return "retracted";
  if (run.lifecycle.superseded) return "superseded";
  if (!run.passed()) return "did not pass";
  if (run.outside_pin) return "not pinned";
  if (!run.exported) return "not in an export";
  return run.primary ? "unpublished" : "no measurement";
}

Span digests_word(const Run& run) {
  if (run.broken) return marked("failed", Tone::bad);
  if (run.standing() == Standing::asserted) return marked("unclaimed", Tone::warning);
  if (run.outside_pin && !run.pinned) return marked("unpinned", Tone::warning);
  if (!chain_is_loaded(run)) return marked("partial", Tone::warning);
  return marked(run.pinned ? "pinned" : "match", Tone::good);
}

Span collect_action(const Draft& draft, const Run& run, std::string_view add, std::string_view remove) {
  const std::string digest = run.digest.text();
  return action(std::ranges::contains(draft.setting.collected, digest) ? remove : add, "collect", "run", digest);
}

}  // namespace kiview::page
