// Tables with a run in each row.
#pragma once

#include <initializer_list>

#include "core/page/parts/table.hpp"

namespace kiview::page {

enum class RunColumn : std::uint8_t {
  rank,
  place,  ///< "2 of 40".
  entrant,
  project,
  operation,
  workload,
  gpu,
  value,
  against_best,  ///< The ratio to its own group's best, with a bar.
  spread,
  observed,
  entry_id,
  digests,
  collect,
};

/// A plan to adjust and pass to `table`. It refers to `runs`, and notes that the page rests on them.
TablePlan run_table(Draft& draft, std::string_view id, RunSpan runs, std::initializer_list<RunColumn> columns);

/// The plan must have that column.
ColumnPlan& column_of(TablePlan& plan, RunColumn role);
void insert_after(TablePlan& plan, RunColumn role, ColumnPlan column);

/// Runs from many groups, the best ranks first. Where they are not `by_several` entrants, the workload links to the
/// run.
Blocks results_table(Draft& draft, Runs runs, bool by_several);

/// "Add to compare", or its undoing.
Span collect_action(const Draft& draft, const Run& run, std::string_view add, std::string_view remove);

}  // namespace kiview::page
