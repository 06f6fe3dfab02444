#include "core/page/parts/facets.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/analysis/names.hpp"
#include "core/base/numbers.hpp"
#include "core/base/sort.hpp"
#include "core/base/text.hpp"

namespace kiview::page {

void narrow(Draft& draft, Runs& runs, const Facet& facet) {
  constexpr std::size_t kChipsAtFirst = 7;
  std::unordered_map<std::string, Runs> by_value;
  for (const Run* run : runs) by_value[facet.value_of(*run)].push_back(run);
  by_value.erase("");
  std::vector<const std::pair<const std::string, Runs>*> values;
  for (const auto& value : by_value) values.push_back(&value);
  sort_by(values, [](const auto* a, const auto* b) {
    return a->second.size() != b->second.size() ? a->second.size() > b->second.size() : a->first < b->first;
  });

  const std::string asked = slugify(analysis::short_gpu(replaced(draft.route.get(facet.key), "-", " ")));
  auto chosen = std::ranges::find(values, asked, [](const auto* value) { return slugify(value->first); });
  if (facet.required && asked.empty()) chosen = values.begin();
  // A choice starts the tables again from their first page, and lets go of the chosen group.
  Route base = facet.leading ? Route{draft.route.section, draft.route.subject} : draft.route.with("cohort", "");
  std::erase_if(base.query, [](const auto& parameter) { return parameter.first.ends_with(".page"); });

  Choices choices{std::string(facet.label)};
  if (!facet.required) choices.choices.push_back(Draft::chip("All", 0, base.with(facet.key, ""), asked.empty()));
  for (auto value = values.begin(); value != values.end(); ++value) {
    if (value != chosen && std::cmp_greater_equal(value - values.begin(), kChipsAtFirst) && !draft.shows(facet.key))
      continue;
    choices.choices.push_back(Draft::chip((*value)->first, (*value)->second.size(),
                                          base.with(facet.key, slugify((*value)->first)), value == chosen));
  }
  if (values.size() > kChipsAtFirst && draft.interactive()) {
    choices.choices.push_back(
        {draft
             .toggle(draft.shows(facet.key) ? "Fewer" : cat(grouped(values.size() - kChipsAtFirst), " more…"),
                     facet.key)
             .label});
  }
  if (chosen == values.end() && !asked.empty()) {
    choices.choices.push_back({link(cat(asked, " · 0"), base.with(facet.key, "")), true});
    runs.clear();
  }
  if (values.size() > 1 || !asked.empty()) draft.add(std::move(choices));
  if (chosen != values.end()) runs = (*chosen)->second;
}

Facet gpu_facet(bool required) { return {"gpu", "GPU", analysis::hardware_of, required}; }

Facet family_facet(const Draft& draft) {
  return {"family", "Family", [&](const Run& run) {
            return run.operation() != nullptr ? draft.index.operation(*run.operation()).family : "";
          }};
}

}  // namespace kiview::page
