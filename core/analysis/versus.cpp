#include "core/analysis/versus.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/analysis/figures.hpp"
#include "core/analysis/names.hpp"
#include "core/base/text.hpp"

namespace kiview::analysis {
namespace {

/// A failed run has no metric and so a group of its own. It meets the others on these three.
using Case = std::array<const Manifest*, 3>;

Case case_of(const Run& run) { return {run.environment(), run.workload(), run.protocol()}; }

bool takes_part(const Run& run) {
  if (run.kind() != Kind::run || std::ranges::contains(case_of(run), nullptr)) return false;
  if (run.rank() != 0) return run.value() > 0;
  return run.eligibility().is_failed_attempt();
}

std::map<Case, const Run*> best_runs(const Runs& runs) {
  std::map<Case, const Run*> best;
  for (const Run* run : runs) {
    if (!takes_part(*run)) continue;
    const Run*& known = best[case_of(*run)];
    const auto order = [](const Run* each) {
      return std::tuple(each->rank() == 0, each->conditions(), each->value(), each->digest());
    };
    if (known == nullptr || order(run) < order(known)) known = run;
  }
  return best;
}

void tally(Match& match) {
  std::ranges::stable_sort(match.bouts, [](const Bout& x, const Bout& y) {
    return x.speedup() != y.speedup() ? x.speedup() > y.speedup() : x.a->digest() < y.a->digest();
  });
  double logs = 0;
  for (const Bout& bout : match.bouts) {
    if (bout.a->rank() == 0) ++match.a_failed;
    if (bout.b->rank() == 0) ++match.b_failed;
    if (!bout.paired()) continue;
    ++match.pairs;
    logs += std::log(bout.speedup());
    ++(bout.a->rank() == bout.b->rank() ? match.ties : bout.a->rank() < bout.b->rank() ? match.wins : match.losses);
    const Lead lead = lead_between(*bout.a, *bout.b);
    if (lead != Lead::clear && bout.a->rank() != bout.b->rank())
      ++(lead == Lead::inside_spread ? match.inside_spread : match.without_spread);
  }
  if (match.pairs > 0) match.geometric_mean = std::exp(logs / static_cast<double>(match.pairs));
}

}  // namespace

Side side_named(const Catalog& catalog, std::string_view key) {
  const std::string_view kind = key.substr(0, key.find(':'));
  const std::string_view name = key.substr(std::min(kind.size() + 1, key.size()));
  Side side{std::string(key), std::string(name)};
  if (kind == "project" || kind == "implementation") {
    const auto found = find_all(catalog, kind == "project" ? Kind::project : Kind::implementation, name);
    if (!found.empty()) side = {std::string(key), name_of(found[0]), copy_of(found[0]->runs())};
  } else if (kind == "interface" && !name.empty()) {
    std::set<std::string_view> names;
    Marks marks{.unpinned = true};
    for (const Manifest* implementation : catalog.all(Kind::implementation)) {
      if (implementation->interface() != name) continue;
      side.runs.insert(side.runs.end(), implementation->runs().begin(), implementation->runs().end());
      names.insert(label_of(implementation));
      marks.unpinned &= implementation->outside_pin();
      marks.disputed |= implementation->disputed();
    }
    side.name = marks.before(names.size() == 1 ? *names.begin() : name);
  }
  return side;
}

std::vector<Candidate> candidates(const Catalog& catalog, const Side* other) {
  struct Tally {
    const Run* sample = nullptr;
    const Run* last_case = nullptr;
    std::size_t cases = 0;
  };
  std::map<std::string_view, Tally> interfaces;
  HashMap<const Manifest*, Tally> manifests;
  for (const auto& [where, first] : best_runs(other != nullptr ? other->runs : runs_of(catalog, Kind::run))) {
    const RunSpan on_workload = first->workload()->runs();
    for (const Run* run : on_workload) {
      const Manifest* const implementation = run->implementation();
      if (on_workload.size() < 2 || implementation == nullptr || case_of(*run) != where || !takes_part(*run)) continue;
      const auto count_in = [&](Tally& tally) {
        if (std::exchange(tally.last_case, first) != first) ++tally.cases;
        tally.sample = run;
      };
      count_in(interfaces[implementation->interface()]);
      count_in(manifests[implementation->project()]);
      count_in(manifests[implementation]);
    }
  }

  std::vector<Candidate> found;
  const auto add = [&](std::string key, const Manifest* named, const Tally& tally) {
    if (other == nullptr || key != other->key) found.push_back({std::move(key), named, tally.cases});
  };
  for (const auto& [name, tally] : interfaces) {
    if (!name.empty()) add(cat("interface:", name), tally.sample->implementation(), tally);
  }
  for (const Kind kind : {Kind::project, Kind::implementation}) {
    for (const Manifest* side : catalog.all(kind)) {
      const auto tally = manifests.find(side);
      const Tally* const known = tally != manifests.end() ? &tally->second : nullptr;
      // One case is a comparison of two runs, which has its own page.
      if (known == nullptr || (kind == Kind::implementation && other == nullptr && side->runs().size() < 2)) continue;
      add(cat(rule_of(kind).noun, ":", side->owns_slug() ? side->account().slug() : side->digest().text()), side,
          *known);
    }
  }
  std::ranges::stable_sort(found, [](const Candidate& x, const Candidate& y) { return x.cases > y.cases; });
  return found;
}

double Bout::speedup() const { return a->rank() == 0 ? 0 : b->rank() == 0 ? INFINITY : b->value() / a->value(); }

std::size_t Match::above(double p) const {
  return static_cast<std::size_t>(std::ranges::count_if(bouts, [&](const Bout& bout) { return bout.speedup() > p; }));
}

std::vector<Match> matches_between(const Side& a, const Side& b) {
  const auto theirs = best_runs(b.runs);
  std::vector<Match> matches;
  for (const auto& [where, run] : best_runs(a.runs)) {
    const auto other = theirs.find(where);
    if (other == theirs.end()) continue;
    const Bout bout{run, other->second};
    if (bout.paired() && bout.a->group() != bout.b->group()) continue;
    if (matches.empty() || matches.back().environment != where[0]) matches.push_back({where[0]});
    matches.back().bouts.push_back(bout);
  }
  for (Match& match : matches) tally(match);
  std::ranges::stable_sort(matches, [](const Match& x, const Match& y) {
    return x.bouts.size() != y.bouts.size() ? x.bouts.size() > y.bouts.size()
                                            : x.environment->digest() < y.environment->digest();
  });
  return matches;
}

}  // namespace kiview::analysis
