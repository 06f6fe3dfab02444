// /search?q=
#include "core/search/search.hpp"

#include <algorithm>

#include "core/analysis/figures.hpp"
#include "core/analysis/names.hpp"
#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/page/pages/pages.hpp"
#include "core/page/parts/run_result.hpp"
#include "core/page/parts/run_table.hpp"

namespace kiview::page {
namespace {

using search::Reading;
using search::Results;
using search::Term;
using enum RunColumn;

Route search_route(std::string_view query) { return Route{"search"}.with("q", query); }

Route with_term_replaced(const Results& results, const Reading& replaced, std::string_view replacement) {
  std::string query;
  for (const Reading& reading : results.readings)
    append_listed(query, " ", &reading == &replaced ? replacement : reading.term.typed);
  return search_route(query);
}

void add_readings(Draft& draft, const Results& results) {
  Choices chips;
  for (const Reading& reading : results.readings) {
    const Term& term = reading.term;
    const std::string label = term.kind == Term::Kind::filter ? cat(term.key, ": ", term.value)
                                                              : std::string(either(reading.corrected, term.typed));
    const bool ignored = term.kind == Term::Kind::unknown;
    Span chip = link(cat(label, " · ", ignored ? "ignored" : counted(reading.runs, "run")),
                     with_term_replaced(results, reading, ""));
    chip.mark = Mark::remove;
    chips.choices.push_back({std::move(chip), !ignored});
  }
  draft.add(std::move(chips));
  for (const Reading& reading : results.readings) {
    if (!reading.corrected.empty())
      draft.note(cat("“", reading.term.typed, "” was read as “", reading.corrected, "”."));
    if (reading.suggestion.empty()) continue;
    const bool unknown = reading.term.kind == Term::Kind::unknown;
    draft.say({marked(unknown ? cat("There is no filter “", reading.term.key, "”. ")
                              : cat("Nothing has ", reading.term.typed, ". "),
                      Tone::warning),
               plain("Did you mean "),
               link(reading.suggestion, with_term_replaced(results, reading, reading.suggestion)), plain("?")});
  }
}

void add_answer(Draft& draft, const std::vector<search::Hit>& hits) {
  const Run& best = *hits[0].best;
  const Group& group = *best.group();
  const std::string size = grouped(group.ranked().size());
  const std::string its_group = group_of(group, "its");
  const std::string standing = group.ranked().size() == 1 ? cat("the only run in ", its_group)
                               : best.rank() == 1         ? cat("fastest known of ", size, " in ", its_group)
                                                  : cat("fastest that matches; rank ", std::to_string(best.rank()),
                                                        " of ", size, " in ", its_group);
  draft.add(figure_of(draft, best, dotted({dim(standing), draft.run_link(best)})));
  draft.say(dotted({link(analysis::name_in(best, Kind::operation), route_of(group)), link_in(best, Kind::environment),
                    dim(analysis::name_in(best, Kind::workload))}));
  const std::string lead =
      best.rank() == 1 && group.ranked().size() > 1 ? analysis::lead_text(*group.ranked()[0], *group.ranked()[1]) : "";
  std::size_t groups = 0;
  for (const search::Hit& hit : hits) groups += hit.groups;
  const std::string others = groups < 2
                                 ? ""
                                 : cat("This is one of ", grouped(groups),
                                       " matching groups, whose times cannot be compared. The others are below.");
  if (!lead.empty() || !others.empty()) draft.note(join({lead, others}, " "));
}

void add_neighbours(Draft& draft, const Results& results) {
  Runs runs;
  for (const search::Neighbour& neighbour : results.neighbours) runs.push_back(neighbour.best);
  draft.notice(
      Tone::warning, "Nobody measured that shape",
      {plain("These are its nearest measured neighbours. Time does not scale smoothly, so none is estimated.")});
  TablePlan plan = run_table(draft, "neighbours", runs, {operation, gpu, entrant, value, rank});
  const auto with_axis = [&](std::size_t row, Text& text) {
    text[0].text = cat(results.neighbours[row].axis, " = ", text[0].text);
  };
  plan.columns.insert(
      plan.columns.begin(),
      {table::number("measured-at", "Measured at", [&](std::size_t row) { return results.neighbours[row].value; }),
       {.standing = column_of(plan, value).look.standing,
        .right = false,
        .link = [&](std::size_t row) { return route_of(*runs[row]->group()); },
        .dress = with_axis}});
  draft.add(table_blocks(draft, plan));
}

void add_hits(Draft& draft, const std::vector<search::Hit>& hits) {
  for (const search::Hit& hit : hits) draft.subjects.push_back(hit.operation->manifest);
  const auto name = [&](std::size_t row) { return analysis::name_of(hits[row].operation->manifest); };
  const auto best_group = [&](std::size_t row) {
    const search::Hit& hit = hits[row];
    return hit.best != nullptr ? route_of(*hit.best->group()) : route_of(*hit.operation->manifest);
  };
  const Standing names = draft.assertions();
  const Standing specs = weakest(hits, [](const search::Hit& hit) { return hit.operation->manifest->standing(); });
  draft.heading("Operations", {dim(grouped(hits.size()))});
  TablePlan plan{.id = "operations", .rows = hits.size(), .window = 30};
  plan.columns = {
      {table::text("operation", "Operation", name), {.standing = names, .link = best_group}},
      {table::text("family", "Family", [&](std::size_t row) { return hits[row].operation->family; }),
       {.optional = 2, .standing = specs, .tone = Tone::dim}},
      {table::text("source", "Source", [&](std::size_t row) { return hits[row].operation->source; }),
       {.optional = 3, .standing = names, .tone = Tone::dim, .identifies = true}},
      {table::count("groups", "Groups", [&](std::size_t row) { return hits[row].groups; }),
       {.optional = 1, .standing = names}},
      {table::count("runs", "Matching runs", [&](std::size_t row) { return hits[row].runs; }), {.standing = names}},
  };
  draft.add(table_blocks(draft, plan));
}

void add_help(Draft& draft) {
  Choices examples{"Try"};
  for (const search::Operation& each : draft.index.operations()) {
    if (each.manifest->outside_pin()) continue;
    const std::string query = join({each.family, each.gpus.empty() ? "" : each.gpus[0]}, " ");
    const bool repeated =
        std::ranges::any_of(examples.choices, [&](const Choice& choice) { return choice.label.text == query; });
    if (!repeated) examples.choices.push_back({link(query, search_route(query))});
    if (examples.choices.size() == 4) break;
  }
  draft.add(std::move(examples));
  draft.add(
      Facts{"What a search can hold",
            {
                {"words", {plain("an operation, alias, family, tag, project, GPU, dtype, architecture or language")}},
                {"shapes and axes", {mono("4096x4096  [2048, 4096]  m=128  m>=128")}},
                {"filters", {mono(join(search::filter_keys(), ": ") + ":")}},
                {"one record", {plain("its id, its digest or the first digits, or its link on the site")}},
            }});
}

}  // namespace

void search_page(Draft& draft) {
  const std::string query(draft.route.get("q"));
  draft.title("Search");
  if (draft.setting.host == Setting::Host::widget)
    draft.add(Field{"q", "Search", query, Route{"search"}.awaiting("q")});
  const Results results = search::search(draft.index, query);
  if (results.readings.empty()) {
    add_help(draft);
    return;
  }
  draft.page.subtitle = {
      dim(cat(counted(results.runs.size(), "ranked run"), " in ", counted(results.hits.size(), "operation")))};
  add_readings(draft, results);
  if (!results.neighbours.empty()) add_neighbours(draft, results);
  if (results.hits.empty()) {
    draft.notice(Tone::dim, "Nothing loaded matches all of that",
                 {plain("Remove a chip to widen the search. Each shows what it matches alone.")});
    return;
  }
  if (results.hits[0].best != nullptr) add_answer(draft, results.hits);
  add_hits(draft, results.hits);
  if (results.runs.empty()) return;
  draft.heading("Runs", {dim("by operation, group and rank")});
  TablePlan plan = collecting_table(draft, "runs", results.runs, {entrant, operation, workload, gpu, value, rank});
  plan.window = 20;
  draft.add(table_blocks(draft, plan));
}

}  // namespace kiview::page
