#include "core/search/search.hpp"

#include <algorithm>

#include "core/base/sort.hpp"
#include "core/base/text.hpp"
#include "core/search/match.hpp"

namespace kiview::search {
namespace {

/// One bit for each term.
using Terms = std::uint32_t;

bool matches(const std::vector<Scores>& parts, std::span<const Item> items) {
  for (const Scores& scores : parts) {
    if (std::ranges::none_of(items, [&](Item item) { return scores[item] != 0; })) return false;
  }
  return true;
}

/// Puts one operation's matching runs in the order of their groups and ranks, and sums them up.
void arrange(Hit& hit, analysis::Runs& runs) {
  sort_by(runs, std::less{});
  std::vector<analysis::Runs> groups;
  for (const Cohort* cohort : hit.operation->cohorts) {
    analysis::Runs group;
    std::ranges::copy_if(cohort->ranked, std::back_inserter(group),
                         [&](const Run* run) { return std::ranges::binary_search(runs, run); });
    if (!group.empty()) groups.push_back(std::move(group));
  }
  sort_by(groups, [](const analysis::Runs& a, const analysis::Runs& b) { return a.size() > b.size(); });
  runs.clear();
  for (const analysis::Runs& group : groups) runs.insert(runs.end(), group.begin(), group.end());
  hit.runs = runs.size();
  hit.groups = groups.size();
  hit.best = runs.empty() ? nullptr : runs.front();
}

/// One operation's nearest measured values, below and above the one that was asked for.
struct Bracket {
  std::array<std::optional<Neighbour>, 2> sides;

  void offer(const Term& term, double value, const Run& run) {
    const auto distance = [&](double at, const Run& best) {
      return std::tuple(std::abs(at - term.number), -std::ssize(best.cohort->ranked), best.rank,
                        best.tied_with_previous);
    };
    std::optional<Neighbour>& side = sides[value < term.number ? 0 : 1];
    if (!side || distance(value, run) < distance(side->value, *side->best)) side = {term.key, value, &run};
  }

  /// One that has both sides is always the narrower.
  [[nodiscard]] std::pair<int, double> width(const Term& term) const {
    std::pair<int, double> total;
    for (const auto& side : sides) {
      total.first += side ? 0 : 1;
      total.second += side ? std::abs(side->value - term.number) : 0;
    }
    return total;
  }
};

/// With one "axis = value" set aside, the values on each side of it in the operation that comes nearest.
void find_neighbours(Index& index, const std::vector<Terms>& missed, Results& results) {
  const auto& rows = index.postings().rows;
  for (std::size_t i = 0; i < results.readings.size() && results.neighbours.empty(); ++i) {
    const Term& term = results.readings[i].term;
    if (term.kind != Term::Kind::axis || term.comparison.find_first_of("<>") != std::string::npos) continue;
    std::vector<Bracket> brackets(index.operations().size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto& [run, items] = rows[row];
      if (missed[row] != Terms{1} << i || run->rank == 0) continue;
      if (const auto value = analysis::value_of(index.axes(*run->workload()), term.key))
        brackets[items[0]].offer(term, *value, *run);
    }
    const auto nearest = std::ranges::min_element(brackets, {}, [&](const Bracket& each) { return each.width(term); });
    if (nearest == brackets.end()) continue;
    for (const auto& side : nearest->sides) {
      if (side) results.neighbours.push_back(*side);
    }
    if (!results.neighbours.empty() && results.hits.empty())
      results.hits.push_back({&index.operations()[nearest - brackets.begin()]});
  }
}

/// The query with each "100x4096x4096" as a GEMM's axes, which can have neighbours. Empty if it has no such shape.
std::string with_gemm_axes(const std::vector<Reading>& readings) {
  std::string query;
  bool changed = false;
  for (const Reading& reading : readings) {
    const auto lengths = split(reading.term.key == "shape" ? std::string_view(reading.term.value) : "", "x");
    changed |= lengths.size() == 3;
    append_listed(
        query, " ",
        lengths.size() == 3 ? cat("m=", lengths[0], " n=", lengths[1], " k=", lengths[2]) : reading.term.typed);
  }
  return changed ? query : "";
}

}  // namespace

Results search(Index& index, std::string_view query) {
  const Postings& postings = index.postings();
  const std::vector<Operation>& operations = index.operations();
  Results results;
  std::vector<Terms> missed(postings.rows.size());
  std::vector<bool> named(operations.size(), true);  // The operation matches by itself, whatever ran on it.
  std::vector<int> scores(operations.size());

  for (Term& term : parse_query(query)) {
    const Terms bit = Terms{1} << results.readings.size();
    Reading& reading = results.readings.emplace_back(std::move(term));
    const std::vector<Scores> parts = match(postings, reading);
    for (std::size_t row = 0; row < missed.size(); ++row) {
      if (!matches(parts, postings.rows[row].items)) {
        missed[row] |= bit;
      } else if (postings.rows[row].run->rank != 0) {
        ++reading.runs;
      }
    }
    for (Item item = 0; item < operations.size(); ++item) {
      named[item] = named[item] && matches(parts, {&item, 1});
      for (const Scores& part : parts) scores[item] += reading.term.kind == Term::Kind::word ? part[item] : 0;
    }
  }

  std::vector<analysis::Runs> runs(operations.size());
  for (std::size_t row = 0; row < missed.size(); ++row) {
    if (missed[row] != 0) continue;
    const auto& [run, items] = postings.rows[row];
    named[items[0]] = true;
    if (run->rank != 0) runs[items[0]].push_back(run);
  }
  for (std::size_t i = 0; i < operations.size(); ++i) {
    if (named[i]) arrange(results.hits.emplace_back(Hit{.operation = &operations[i], .score = scores[i]}), runs[i]);
  }
  sort_by(results.hits, [](const Hit& a, const Hit& b) {
    return std::tuple(a.runs > 0, a.score, a.runs) > std::tuple(b.runs > 0, b.score, b.runs);
  });
  for (const Hit& hit : results.hits) {
    const analysis::Runs& own = runs[static_cast<std::size_t>(hit.operation - operations.data())];
    results.runs.insert(results.runs.end(), own.begin(), own.end());
  }
  if (!results.runs.empty()) return results;
  if (const std::string axes = with_gemm_axes(results.readings); !axes.empty()) {
    if (Results other = search(index, axes); !other.neighbours.empty()) return other;
  }
  find_neighbours(index, missed, results);
  return results;
}

}  // namespace kiview::search
