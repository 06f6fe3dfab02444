#include "core/analysis/ranking.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/sort.hpp"
#include "core/base/text.hpp"

namespace kiview::analysis {
namespace {

constexpr double kStaleAfter = 180 * kDay;

struct ExclusionRule {
  std::string_view code;
  std::string_view word;
  bool (*applies)(const Run&);
};

/// In the order of `Exclusion`.
constexpr auto kExclusions = std::to_array<ExclusionRule>({
    {"FAILED_CHECKS", "failed checks", [](const Run& run) { return run.broken; }},
    {"RETRACTED", "retracted", [](const Run& run) { return run.lifecycle.retracted; }},
    {"SUPERSEDED", "superseded", [](const Run& run) { return run.lifecycle.superseded; }},
    {"STATUS_", "did not pass", [](const Run& run) { return !run.passed(); }},
    {"UNPINNED", "not pinned", [](const Run& run) { return run.outside_pin; }},
    {"NOT_IN_EXPORT", "not in an export", [](const Run& run) { return !run.exported; }},
    {"MISSING_PRIMARY_METRIC", "no measurement", [](const Run& run) { return !run.primary; }},
    {"UNPUBLISHED", "unpublished", [](const Run& run) { return run.exported && !run.lifecycle.published; }},
});

bool overlap(const std::optional<Interval>& a, const std::optional<Interval>& b) {
  return a && b && a->low <= b->high && b->low <= a->high;
}

bool lists_before(const Run* a, const Run* b) {
  return std::tie(b->lifecycle.evidence, b->observed, a->entry->id, a->digest) <
         std::tie(a->lifecycle.evidence, a->observed, b->entry->id, b->digest);
}

/// The runs that were each the best when they were observed, oldest first.
std::vector<const Run*> replay_records(std::vector<const Run*> runs) {
  sort_by(runs, [](const Run* a, const Run* b) {
    if (a->observed != b->observed) return a->observed < b->observed;
    return std::tie(a->entry->id, a->digest) < std::tie(b->entry->id, b->digest);
  });
  std::vector<const Run*> records;
  for (const Run* run : runs) {
    if (records.empty() || beats(*run, *records.back())) records.push_back(run);
  }
  return records;
}

/// Where the tie that begins `runs` ends. In a strict group a run must tie with every member.
std::size_t tie_length(std::span<Run* const> runs, bool strict) {
  // What all the members' intervals share. Reaching it settles a run without asking each of them.
  std::optional<Interval> common = runs[0]->confidence;
  std::size_t length = 1;
  for (; length < runs.size(); ++length) {
    const Run& next = *runs[length];
    const auto tied = [&](const Run* member) {
      return member->value() == next.value() || overlap(member->confidence, next.confidence);
    };
    const bool joins = next.value() == runs[0]->value() ||
                       (strict && (overlap(common, next.confidence) || std::ranges::all_of(runs.first(length), tied)));
    if (!joins) break;
    common = common && next.confidence ? std::optional(Interval{std::max(common->low, next.confidence->low),
                                                                std::min(common->high, next.confidence->high)})
                                       : std::nullopt;
  }
  return length;
}

void rank(Cohort& cohort) {
  std::vector<Run*> runs;
  runs.reserve(cohort.runs.size());
  std::ranges::copy_if(cohort.runs, std::back_inserter(runs), [](const Run* run) { return exclusions(*run).empty(); });
  cohort.strict = !cohort.serving && std::ranges::none_of(runs, &Run::source_native);
  sort_by(runs,
          [](const Run* a, const Run* b) { return a->value() != b->value() ? beats(*a, *b) : lists_before(a, b); });

  std::uint32_t place = 0;
  for (auto first = runs.begin(); first != runs.end();) {
    const auto last = first + static_cast<std::ptrdiff_t>(tie_length({first, runs.end()}, cohort.strict));
    sort_by(std::span(first, last), lists_before);
    ++place;
    for (Run* run : std::span(first, last)) {
      run->rank = place;
      run->tied_with_previous = run != *first;
    }
    first = last;
  }
  cohort.ranked.assign(runs.begin(), runs.end());
}

/// Lists `run` under all that `manifest` names. Its operation is its workload's, whatever its implementation names.
void list_run(const Run& run, const Manifest& manifest) {
  if (manifest.project != nullptr) manifest.project->runs.push_back(&run);
  if (manifest.kind == Kind::implementation) return;
  for (const Link& link : manifest.links) {
    if (link.target == nullptr) continue;
    link.target->runs.push_back(&run);
    list_run(run, *link.target);
  }
}

}  // namespace

std::vector<Exclusion> exclusions(const Run& run) {
  std::vector<Exclusion> found;
  for (std::size_t i = 0; i < kExclusions.size(); ++i) {
    if (kExclusions[i].applies(run)) found.push_back(static_cast<Exclusion>(i));
  }
  return found;
}

bool eligible_but_for(const Run& run, std::initializer_list<Exclusion> excused) {
  return std::ranges::all_of(exclusions(run), [&](Exclusion each) { return std::ranges::contains(excused, each); });
}

std::string code_of(Exclusion exclusion, const Run& run) {
  std::string code =
      cat(kExclusions[std::to_underlying(exclusion)].code, exclusion == Exclusion::did_not_pass ? run.status : "");
  for (char& c : code) c = is_letter(c) ? static_cast<char>(c & ~0x20) : c;
  return code;
}

std::string_view unranked_word(const Run& run) {
  const std::vector<Exclusion> found = exclusions(run);
  return found.empty() ? "" : kExclusions[std::to_underlying(found[0])].word;
}

bool beats(const Run& a, const Run& b) {
  return a.kind == Kind::serving_run ? a.value() > b.value() : a.value() < b.value();
}

bool is_stale(const Run& run, Instant now) { return run.observed && now - *run.observed > kStaleAfter; }

void rank_cohorts(Catalog& catalog) {
  std::vector<Cohort*> cohorts;
  for (Cohort& cohort : catalog.cohorts) {
    rank(cohort);
    cohorts.push_back(&cohort);
  }
  sort_by_number(cohorts, [](const Cohort* cohort) { return -static_cast<double>(cohort->ranked.size()); });
  for (std::uint32_t place = 0; place < cohorts.size(); ++place) cohorts[place]->place = place;
}

void replay_cohorts(Catalog& catalog) {
  for (Cohort& cohort : catalog.cohorts) cohort.records = replay_records(cohort.ranked);
}

void list_runs(Catalog& catalog) {
  for (const Kind kind : {Kind::run, Kind::serving_run}) {
    for (const Manifest* run : catalog.all(kind)) list_run(*as_run(run), *run);
  }
}

}  // namespace kiview::analysis
