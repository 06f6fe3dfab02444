#include "core/page/parts/run_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/analysis/figures.hpp"
#include "core/analysis/names.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/page/parts/trust.hpp"

namespace kiview::page {
namespace {

Cell rank_cell(const Run& run, bool with_size) {
  if (run.rank() == 0) return cell(dim(with_size ? run.eligibility().unranked_word() : "–"));
  const bool tied = std::ranges::equal_range(run.group()->ranked(), run.rank(), {}, &Run::rank).size() > 1;
  const std::string rank = cat(tied ? "=" : "", std::to_string(run.rank()));
  const std::string text = with_size ? cat(rank, " of ", grouped(run.group()->ranked().size())) : rank;
  return cell(run.group()->incomplete() ? toned(cat(text, "?"), Tone::warning) : plain(text), run.rank());
}

Cell value_cell(const Run& run) {
  if (!run.passed() || !run.primary()) return cell(toned(analysis::value_text(run), Tone::bad));
  return cell(toned(analysis::value_text(run), run.chain_has_error() ? Tone::bad : Tone::plain),
              run.value() * analysis::time_scale(run).value_or(1));
}

Cell ratio_cell(const Run& run) {
  constexpr double kLongestBar = 4;
  const double best = run.group()->lead().value();
  if (run.rank() == 0 || best <= 0)
    return cell(toned(run.rank() == 0 ? run.eligibility().unranked_word() : "", Tone::warning));
  const double ratio = run.value() / best;
  const double worst = run.group()->ranked().back()->value() / best;
  Cell made = cell(plain(analysis::ratio_text(ratio)), ratio);
  made.bar = std::clamp(ratio / std::clamp(worst, 1.0, kLongestBar), 0.0, 1.0);
  return made;
}

Cell spread_cell(const Run& run) {
  const auto spread = analysis::spread_of(run);
  if (!spread || !run.primary()) return cell(dim("none"));
  const double half = (spread->interval.high - spread->interval.low) / 2;
  return cell(dim(cat("± ", analysis::quantity_text(half, run.primary()->unit))),
              half * analysis::time_scale(run).value_or(1));
}

/// The text of the columns that only name something.
using Naming = std::string (*)(const Run&);

Naming naming_of(RunColumn column) {
  switch (column) {
    case RunColumn::entrant: return [](const Run& run) { return analysis::entrant_of(run); };
    case RunColumn::project: return [](const Run& run) { return analysis::name_in(run, Kind::project); };
    case RunColumn::operation:
      return [](const Run& run) {
        return analysis::name_in(run, run.kind() == Kind::run ? Kind::operation : Kind::model);
      };
    case RunColumn::workload:
      return [](const Run& run) {
        return analysis::name_in(run, run.kind() == Kind::run ? Kind::workload : Kind::serving_workload);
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
    case RunColumn::entrant: return cell(link(analysis::entrant_of(run), route_of(run)));
    case RunColumn::project: return cell(link_in(run, Kind::project));
    case RunColumn::operation: return cell(link(naming_of(column)(run), route_of(*run.group())));
    case RunColumn::workload:
    case RunColumn::gpu:
    case RunColumn::observed: return cell(plain(naming_of(column)(run)));
    case RunColumn::value: return value_cell(run);
    case RunColumn::against_best: return ratio_cell(run);
    case RunColumn::spread: return spread_cell(run);

    case RunColumn::entry_id: return cell(plain(run.external_id()));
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

/// Where rows measure different things, a bare number under one heading would mislead.
void leave_units_in_cells(ColumnPlan& column) {
  if (column.role == RunColumn::value) column.title = "Result";
  column.unit = "";
  column.cell = [with_value = std::move(column.cell)](std::size_t row) { return Cell{with_value(row).text}; };
}

/// A run's own marks have a column, which no narrow screen drops, in any table that has a marked run.
void add_marks(const Draft& draft, TablePlan& plan, RunSpan runs) {
  const Coverage& coverage = draft.catalog.coverage();
  if (!coverage.any_outside_pin && !coverage.any_disputed && draft.index.illustrative_runs() == 0) return;
  const auto words = [&draft](const Run* run) { return join(draft.marks_of(*run).words(), ", "); };
  if (std::ranges::all_of(runs, &std::string::empty, words)) return;
  const auto note = [runs, words](std::size_t row) { return cell(toned(words(runs[row]), Tone::warning)); };
  plan.columns.insert(std::ranges::find(plan.columns, RunColumn::collect, &ColumnPlan::role), {"Note", note});
}

}  // namespace

TablePlan run_table(Draft& draft, std::string_view id, RunSpan runs, std::initializer_list<RunColumn> columns) {
  draft.use(runs);
  const bool serving =
      !runs.empty() && std::ranges::all_of(runs, [](const Run* run) { return run->kind() == Kind::serving_run; });
  // Each is that of the weakest row, found in one pass because these tables are long.
  Standing figures = Standing::pinned;
  Standing names = Standing::pinned;
  bool one_unit = true;
  const char* fitting_unit = nullptr;
  for (const Run* run : runs) {
    figures = std::min(figures, run->standing_of_figures());
    if (names > draft.assertions()) names = std::min(names, run->standing_of_names());
    if (!run->primary()) continue;
    one_unit &= serving || run->kind() == Kind::run;
    // Units are interned, so a run of equal ones is judged once.
    if (fitting_unit != nullptr && fitting_unit == run->primary()->unit.data()) continue;
    one_unit &= serving ? run->primary()->unit == "tokens_s" : analysis::time_scale(*run).has_value();
    fitting_unit = run->primary()->unit.data();
  }
  const auto has_spread = [](const Run* run) { return analysis::spread_of(*run).has_value(); };
  const auto in_first_group = [&](const Run* run) { return run->group() == runs[0]->group(); };

  TablePlan plan{.id = id, .rows = runs.size()};
  for (const RunColumn role : columns) {
    if (role == RunColumn::collect && draft.setting.host != Setting::Host::app) continue;
    if (role == RunColumn::spread && std::ranges::none_of(runs, has_spread)) continue;
    ColumnPlan& column = plan.columns.emplace_back(plan_of(role, serving, figures, names));
    column.role = role;
    column.identifies = role == RunColumn::operation || role == RunColumn::workload || role == RunColumn::gpu;
    // Sorting by time would rank runs of different groups against each other.
    column.sortable = role != RunColumn::value || std::ranges::all_of(runs, in_first_group);
    column.cell = [&draft, runs, role](std::size_t row) { return cell_of(draft, *runs[row], role); };
    if (const Naming name = naming_of(role))
      column.key = [runs, name](std::size_t row) { return Key{name(*runs[row])}; };
    if (!one_unit && !column.unit.empty()) leave_units_in_cells(column);
  }
  add_marks(draft, plan, runs);
  return plan;
}

ColumnPlan& column_of(TablePlan& plan, RunColumn role) {
  return *std::ranges::find(plan.columns, role, &ColumnPlan::role);
}

void insert_after(TablePlan& plan, RunColumn role, ColumnPlan column) {
  plan.columns.insert(std::ranges::find(plan.columns, role, &ColumnPlan::role) + 1, std::move(column));
}

Blocks results_table(Draft& draft, Runs runs, bool by_several) {
  using enum RunColumn;
  const auto merit = [](const Run* run) {
    return std::tuple(run->rank() == 0, run->rank(), -std::ssize(run->group()->ranked()));
  };
  std::ranges::stable_sort(runs, [&](const Run* a, const Run* b) { return merit(a) < merit(b); });
  const bool serving = std::ranges::contains(runs, Kind::serving_run, &Run::kind);
  TablePlan plan =
      serving ? run_table(draft, "results", runs, {entrant, workload, gpu, value, place, entry_id, collect})
      : by_several
          ? run_table(draft, "results", runs, {entrant, operation, workload, gpu, value, place, observed, collect})
          : run_table(draft, "results", runs, {workload, gpu, value, place, against_best, observed, digests, collect});
  if (!serving && !by_several) {
    column_of(plan, workload).optional = 0;
    column_of(plan, workload).cell = [&](std::size_t row) {
      return cell(link(analysis::name_in(*runs[row], Kind::workload), route_of(*runs[row])));
    };
  }
  plan.window = 25;
  return table(draft, plan);
}

Span collect_action(const Draft& draft, const Run& run, std::string_view add, std::string_view remove) {
  const std::string digest = run.digest().text();
  return action(std::ranges::contains(draft.setting.collected, digest) ? remove : add, act::Collect{digest});
}

}  // namespace kiview::page
