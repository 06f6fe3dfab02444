// /changes?old=&new=: what changed between two of the loaded exports.
#include "core/analysis/changes.hpp"

#include <algorithm>

#include "core/analysis/figures.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/page/pages/pages.hpp"
#include "core/page/parts/run_table.hpp"

namespace kiview::page {
namespace {

using enum RunColumn;

std::string_view name_of_input(const Catalog& catalog, int input) {
  return std::ranges::find_if(catalog.files(),
                              [&](const File& file) { return file.input == input && file.read->runs > 0; })
      ->name;
}

Span outcome_of(const Catalog& catalog, const analysis::Changes& changes) {
  if (analysis::is_damaged(catalog))
    return marked("An export failed its checks, so these changes cannot be relied on", Tone::bad);
  if (!changes.append_only()) return marked("Published runs were removed or rewritten", Tone::bad);
  if (catalog.verdict() == Verdict::failed)
    return marked("No run was removed or rewritten, but one id stands for two records", Tone::warning);
  return marked("No run was removed or rewritten", Tone::good);
}

void add_runs(Draft& draft, std::string_view title, const Runs& runs) {
  if (runs.empty()) return;
  draft.heading(title, {dim(grouped(runs.size()))});
  draft.add(
      table_blocks(draft, collecting_table(draft, slugify(title), runs, {entrant, operation, gpu, value, observed})));
}

void add_replacements(Draft& draft, std::string_view title, const std::vector<analysis::Replacement>& pairs) {
  if (pairs.empty()) return;
  Runs after;
  for (const analysis::Replacement& pair : pairs) after.push_back(pair.after);
  const std::string id = slugify(title);
  TablePlan plan = run_table(draft, id, after, {entrant, operation, gpu, value});
  const auto before = [&](std::size_t row) {
    return draft.marks_of(*pairs[row].before).before(analysis::value_text(*pairs[row].before));
  };
  plan.columns.push_back(
      {table::text("before", "Before", before),
       {.standing = weakest(pairs, [](const auto& pair) { return pair.before->standing_of_figures(); }),
        .right = true,
        .link = [&](std::size_t row) { return route_of(*pairs[row].before); }}});
  plan.columns.push_back({table::text("differences", "", [](std::size_t) { return "Differences"; }),
                          {.optional = 1, .right = true, .link = [&](std::size_t row) {
                             return compare_route(*pairs[row].before, *pairs[row].after);
                           }}});
  plan.columns.back().data.sortable = false;
  draft.heading(title, {dim(grouped(pairs.size()))});
  draft.add(table_blocks(draft, plan));
}

}  // namespace

void changes_page(Draft& draft) {
  const Catalog& catalog = draft.catalog;
  const std::vector<int> inputs = analysis::inputs_with_runs(catalog);
  if (inputs.size() < 2) {
    draft.not_found("This page compares two exports: open the older one, then add the newer.");
    draft.page.title = "Changes";
    if (draft.interactive()) draft.add(Choices{.choices = {{action("Add a file…", act::Pick{.add = true})}}});
    return;
  }
  const auto chosen = [&](std::string_view key, int fallback) {
    const auto found = std::ranges::find(inputs, draft.route.get(key), [](int input) { return std::to_string(input); });
    return found == inputs.end() ? fallback : *found;
  };
  const int older = chosen("old", inputs[0]);
  const int newer = chosen("new", inputs[1]);
  const Route swapped = Route{"changes"}.with("old", std::to_string(newer)).with("new", std::to_string(older));
  draft.title("Changes",
              dotted({dim(cat("from ", name_of_input(catalog, older), " to ", name_of_input(catalog, newer))),
                      draft.interactive() ? link("Swap", swapped) : Span()}));

  const analysis::Changes changes = analysis::changes_between(catalog, older, newer);
  const auto serving = static_cast<std::size_t>(std::ranges::count(changes.added, Kind::serving_run, &Run::kind));
  draft.add(Notice{
      outcome_of(catalog, changes),
      {plain(cat("Added: ", counted(changes.added.size() - serving, "kernel run"), " and ",
                 counted(serving, "serving run"), ". Removed: ", grouped(changes.removed.size()),
                 ". Rewritten: ", grouped(changes.rewritten.size()), ". Retracted: ", grouped(changes.retracted.size()),
                 ". Records broken: ", grouped(changes.records.size()), "."))}});
  add_replacements(draft, "Rewritten under the same id", changes.rewritten);
  add_runs(draft, "Removed", changes.removed);
  add_runs(draft, "Retracted", changes.retracted);
  add_runs(draft, "No longer retracted", changes.reinstated);
  add_runs(draft, "Superseded", changes.superseded);
  add_replacements(draft, "Records broken", changes.records);
  add_runs(draft, "Added", changes.added);
}

}  // namespace kiview::page
