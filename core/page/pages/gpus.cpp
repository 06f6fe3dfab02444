// /gpus and /gpus/{slug}
#include <algorithm>
#include <map>

#include "core/analysis/names.hpp"
#include "core/base/numbers.hpp"
#include "core/base/sort.hpp"
#include "core/base/text.hpp"
#include "core/page/pages/pages.hpp"
#include "core/page/parts/facets.hpp"
#include "core/page/parts/facts.hpp"
#include "core/page/parts/run_table.hpp"

namespace kiview::page {
namespace {

struct Gpu {
  std::vector<const Manifest*> environments;  ///< The busiest first.
  Runs runs;
  Runs leaders;  ///< The best of each group, the largest groups first.
  std::set<const Manifest*> operations;
};

std::vector<Gpu> gpus_of(const Catalog& catalog, std::string_view slug) {
  std::map<std::string_view, Gpu> by_name;
  for (const Manifest* environment : catalog.all(Kind::environment)) {
    const std::string_view name = analysis::name_of(environment);
    if (environment->runs.empty() ||
        (!slug.empty() && slugify(name) != slug && slugify(analysis::short_gpu(name)) != slug))
      continue;
    Gpu& gpu = by_name[name];
    gpu.environments.push_back(environment);
    gpu.runs.insert(gpu.runs.end(), environment->runs.begin(), environment->runs.end());
  }
  std::vector<Gpu> gpus;
  for (auto& [name, gpu] : by_name) {
    sort_by(gpu.environments, [](const Manifest* a, const Manifest* b) { return a->runs.size() > b->runs.size(); });
    for (const Cohort* cohort : analysis::cohorts_of(gpu.runs)) {
      if (!cohort->ranked.empty()) gpu.leaders.push_back(cohort->ranked[0]);
      if (const Manifest* operation = cohort->lead().operation()) gpu.operations.insert(operation);
    }
    gpus.push_back(std::move(gpu));
  }
  sort_by(gpus, [](const Gpu& a, const Gpu& b) { return a.runs.size() > b.runs.size(); });
  return gpus;
}

}  // namespace

void gpus_page(Draft& draft) {
  const std::vector<Gpu> gpus = gpus_of(draft.catalog, "");
  for (const Gpu& gpu : gpus) draft.use(gpu.runs);
  draft.title("GPUs", {dim("Where the kernel runs were measured. Runs on different GPUs are never ranked together.")});
  const auto runs = [&](std::size_t row) {
    Cell made = count_cell(gpus[row].runs.size());
    made.bar = static_cast<double>(gpus[row].runs.size()) / static_cast<double>(gpus[0].runs.size());
    return made;
  };
  draft.add(table(
      draft, {"gpus",
              gpus.size(),
              {
                  {"GPU", [&](std::size_t row) { return cell(gpu_span(gpus[row].environments[0])); }},
                  {"Runs", runs},
                  {"Operations", [&](std::size_t row) { return count_cell(gpus[row].operations.size()); }, 1, true},
                  {"Ranked groups", [&](std::size_t row) { return count_cell(gpus[row].leaders.size()); }, 2, true},
                  {"Environments", [&](std::size_t row) { return count_cell(gpus[row].environments.size()); }, 3, true},
              }}));
}

void gpu_page(Draft& draft) {
  std::vector<Gpu> found = gpus_of(draft.catalog, either(slugify(draft.route.subject), "-"));
  if (found.empty()) {
    draft.not_found(cat("No loaded run was measured on “", clipped(draft.route.subject, 80), "”."),
                    {link("See the GPUs", {"gpus"})});
    return;
  }
  Gpu& chosen = found[0];
  const auto& environments = chosen.environments;
  draft.use(chosen.runs);
  const Route records = Route{"records"}.with("gpu", slugify(analysis::hardware_of(*chosen.runs[0])));
  draft.title(gpu_span(environments[0]).text,
              dotted({dim(counted(chosen.runs.size(), "run")), dim(counted(chosen.operations.size(), "operation")),
                      link("Records", records)}));
  draft.heading("Environments", {dim("each is ranked on its own")});
  draft.add(table(
      draft,
      {"environments",
       environments.size(),
       {
           {"Environment",
            [&](std::size_t row) { return cell(link(environments[row]->entry->title, route_of(*environments[row]))); }},
           {.title = "Set apart by",
            .cell = [&](std::size_t row) { return cell(plain(analysis::environment_detail(environments[row]))); },
            .optional = 1,
            .identifies = true},
           {"Runs", [&](std::size_t row) { return count_cell(environments[row]->runs.size()); }, 0, true},
       }}));

  using enum RunColumn;
  draft.heading("Fastest known in each group", {dim("the most contested first")});
  narrow(draft, chosen.leaders, family_facet(draft));
  TablePlan plan =
      run_table(draft, "best", chosen.leaders, {operation, workload, entrant, value, place, observed, collect});
  column_of(plan, operation).optional = 0;
  column_of(plan, entrant).optional = 1;
  plan.filter = true;
  draft.add(table(draft, plan));
}

}  // namespace kiview::page
