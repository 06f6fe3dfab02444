// /gpus and /gpus/{slug}
#include <algorithm>

#include "core/analysis/names.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/page/pages/pages.hpp"
#include "core/page/parts/facets.hpp"
#include "core/page/parts/facts.hpp"
#include "core/page/parts/run_table.hpp"

namespace kiview::page {

using search::Gpu;

void gpus_page(Draft& draft) {
  const std::vector<Gpu>& gpus = draft.index.gpus();
  for (const Gpu& gpu : gpus) draft.use(gpu.runs);
  draft.title("GPUs", {dim("Where the kernel runs were measured. Runs on different GPUs are never ranked together.")});
  const auto runs = [&](std::size_t row) {
    Cell made = count_cell(gpus[row].runs.size());
    made.bar = static_cast<double>(gpus[row].runs.size()) / static_cast<double>(gpus[0].runs.size());
    return made;
  };
  draft.add(
      table(draft, {"gpus",
                    gpus.size(),
                    {
                        {"GPU", [&](std::size_t row) { return cell(gpu_span(gpus[row].environments[0])); }, 0, false,
                         weakest(gpus, [](const Gpu& gpu) { return gpu.environments[0]->standing(); })},
                        {"Runs", runs, 0, false, draft.assertions()},
                        {"Operations", [&](std::size_t row) { return count_cell(gpus[row].operations); }, 1, true,
                         draft.assertions()},
                        {"Ranked groups", [&](std::size_t row) { return count_cell(gpus[row].leaders.size()); }, 2,
                         true, draft.assertions()},
                        {"Environments", [&](std::size_t row) { return count_cell(gpus[row].environments.size()); }, 3,
                         true, draft.assertions()},
                    }}));
}

void gpu_page(Draft& draft) {
  const std::string slug = slugify(draft.route.subject);
  const auto found = std::ranges::find_if(draft.index.gpus(), [&](const Gpu& gpu) {
    const std::string_view name = analysis::label_of(gpu.environments[0]);
    return !slug.empty() && (slugify(name) == slug || slugify(analysis::short_gpu(name)) == slug);
  });
  if (found == draft.index.gpus().end()) {
    draft.not_found(cat("No loaded run was measured on “", clipped(draft.route.subject, 80), "”."),
                    {link("See the GPUs", {"gpus"})});
    return;
  }
  const Gpu& chosen = *found;
  const auto& environments = chosen.environments;
  draft.use(chosen.runs);
  const Route records = Route{"records"}.with("gpu", slugify(analysis::hardware_of(*chosen.runs[0])));
  draft.title(gpu_span(environments[0]).text,
              dotted({dim(counted(chosen.runs.size(), "run")), dim(counted(chosen.operations, "operation")),
                      link("Records", records)}));
  draft.heading("Environments", {dim("each is ranked on its own")});
  draft.add(
      table(draft,
            {"environments",
             environments.size(),
             {
                 {"Environment",
                  [&](std::size_t row) {
                    return cell(link(analysis::title_of(*environments[row]), route_of(*environments[row])));
                  },
                  0, false, weakest(environments, &Manifest::standing_of_assertions)},
                 {.title = "Set apart by",
                  .cell = [&](std::size_t row) { return cell(plain(analysis::environment_detail(environments[row]))); },
                  .optional = 1,
                  .standing = weakest(environments, &Manifest::standing),
                  .identifies = true},
                 {"Runs", [&](std::size_t row) { return count_cell(environments[row]->runs().size()); }, 0, true,
                  draft.assertions()},
             }}));

  using enum RunColumn;
  draft.heading("Fastest known in each group", {dim("the most contested first")});
  Runs leaders = chosen.leaders;
  narrow(draft, leaders, family_facet(draft));
  TablePlan plan = run_table(draft, "best", leaders, {operation, workload, entrant, value, place, observed, collect});
  column_of(plan, operation).optional = 0;
  column_of(plan, entrant).optional = 1;
  plan.filter = true;
  draft.add(table(draft, plan));
}

}  // namespace kiview::page
