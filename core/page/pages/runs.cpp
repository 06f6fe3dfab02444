// /runs: every kernel run.
#include <algorithm>

#include "core/base/numbers.hpp"
#include "core/page/pages/pages.hpp"
#include "core/page/parts/run_table.hpp"

namespace kiview::page {

void runs_page(Draft& draft) {
  Runs runs;
  for (const search::Operation& each : draft.index.operations()) {
    for (const Group* group : each.groups) {
      runs.insert(runs.end(), group->ranked().begin(), group->ranked().end());
      std::ranges::copy_if(group->runs(), std::back_inserter(runs), [](const Run* run) { return run->rank() == 0; });
    }
  }
  for (const KernelRun& run : draft.catalog.kernel_runs()) {
    if (run.operation() == nullptr) runs.push_back(&run);
  }
  draft.title("Runs", {dim(counted(runs.size(), "kernel run")), dim(", by operation, group and rank")});

  using enum RunColumn;
  TablePlan plan =
      collecting_table(draft, "runs", runs, {digest, entrant, operation, workload, gpu, value, rank, chain});
  column_of(plan, rank).look.optional = 0;
  draft.add(table_blocks(draft, plan));
}

}  // namespace kiview::page
