// Everything that one load read. Reading fills it, checking and ranking complete it, and after that it is only read.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/hash_map.hpp"
#include "core/base/strings.hpp"
#include "core/catalog/findings.hpp"
#include "core/catalog/records.hpp"

namespace kiview {

enum class Verdict : std::uint8_t { verified, partial, failed };

std::string_view name_of(Verdict verdict);

/// Records point at each other, so they live in deques and the catalog never moves.
struct Catalog {
  Catalog() = default;
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;
  ~Catalog() = default;

  Instant now = 0;
  std::vector<Digest> pins;

  Strings strings;
  std::deque<File> files;
  std::deque<Manifest> parts;  ///< Every manifest that is not a run.
  std::deque<Run> all_runs;
  std::deque<Entry> entries;
  std::deque<Source> sources;
  std::deque<MeasurementRow> measurements;
  std::deque<EventRow> events;
  std::deque<AliasRow> aliases;
  std::deque<ArtifactRow> artifacts;
  std::deque<Cohort> cohorts;
  std::vector<Disagreement> disagreements;
  std::vector<Pointer> pointers;
  std::vector<Timings> timings;
  HashMap<Digest, Code> code;
  std::deque<Finding> findings;
  std::array<std::size_t, kIssues> reported{};
  bool lost_runs = false;       ///< A row names a run that is not there.
  std::size_t loose_bytes = 0;  ///< What files and runs hold outside `strings`.

  HashMap<Digest, Manifest*> by_digest;
  HashMap<Digest, Manifest*> impostors;  ///< By the digest that each wrongly claims.
  /// Each kind's manifests, in digest order once checked, so that nothing depends on the order of the input.
  std::array<std::vector<Manifest*>, kKinds> by_kind;
  /// The entries under each id, best attested first once checked.
  std::array<HashMap<std::string_view, std::vector<Entry*>>, kKinds> by_id;

  [[nodiscard]] std::span<Manifest* const> all(Kind kind) const { return by_kind[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] Manifest* find(const Digest& digest) const;
  /// What an id means to a row at `from`.
  [[nodiscard]] Entry* find(Kind kind, std::string_view id, const Origin& from) const;

  /// The project row that an entry names. No digest identifies a project, so its id does, across all files.
  [[nodiscard]] const Entry* project_of(const Entry& entry) const;
  /// Once a file of records is pinned, only pinned files have a say in the groups.
  [[nodiscard]] bool counts(const File& file) const { return file.pinned || !pins_records; }
  bool pins_records = false;

  /// Past `limit::kFindings` of one code, one last finding stands for all the rest.
  void report(Finding finding);
  /// Records a finding about an entry's manifest. An error makes the entry faulty.
  void report(Issue issue, Entry& entry, std::string message, std::string expected = "", std::string actual = "");
  /// Records a finding whose subject is the place itself.
  void report(Issue issue, const Origin& origin, std::string message);

  [[nodiscard]] Verdict verdict() const;
  /// Every run is under a pin, and nothing failed.
  [[nodiscard]] bool pinned() const;
  [[nodiscard]] std::size_t count(Severity severity) const;
  [[nodiscard]] std::size_t count_cohorts(bool serving) const;
  /// Roughly how much memory it takes.
  [[nodiscard]] std::size_t bytes() const;
};

/// Whose word is shown where inputs disagree: higher wins. What they say has no part in it, nor the order of the files.
inline auto weight_of(const Origin& origin) {
  const File& file = *origin.file;
  return std::tuple(file.pinned, file.runs, file.summary.records, std::string_view(file.name),
                    -std::int64_t{origin.ordinal});
}

/// Of the rows under one id, best first, the one that a row at `from` means: its own file's if there is one, and never
/// an unpinned file's if its own is pinned.
template <class Row>
Row* nearest(const std::vector<Row*>& namesakes, const Origin& from) {
  // Looking no further keeps a flood of rows under one id from taking quadratic time.
  constexpr std::size_t kNearby = 64;
  for (Row* row : std::span(namesakes).first(std::min(namesakes.size(), kNearby))) {
    if (row->origin.file == from.file) return row;
  }
  return from.file != nullptr && from.file->pinned && !namesakes[0]->origin.file->pinned ? nullptr : namesakes[0];
}

/// `manifest` as a run, if it is one.
inline Run* as_run(Manifest* manifest) {
  return manifest != nullptr && is_run(manifest->kind) ? static_cast<Run*>(manifest) : nullptr;
}
inline const Run* as_run(const Manifest* manifest) {
  return manifest != nullptr && is_run(manifest->kind) ? static_cast<const Run*>(manifest) : nullptr;
}

}  // namespace kiview
