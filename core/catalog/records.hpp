// What a catalog holds. A manifest is content, kept once under its computed digest. An entry is one place where an
// input gave that manifest, with all that the input asserted about it there.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/digest.hpp"
#include "core/base/instant.hpp"
#include "core/catalog/kinds.hpp"
#include "core/catalog/standing.hpp"
#include "core/input/sink.hpp"
#include "core/json/reader.hpp"

namespace kiview {

struct File {
  std::string name;
  bool found = false;     ///< It was in a folder, and nobody named it.
  std::string asked;      ///< The id or digest of the run that it has to hold, if it answers a request.
  int input = 0;          ///< Which of the user's inputs it belongs to.
  bool unpacked = false;  ///< It was sent compressed, and the browser or Node unpacked it on the way.
  std::size_t index = 0;

  input::Summary summary;
  std::size_t runs = 0;
  bool has_rows = false;
  bool has_events = false;
  bool pinned = false;
  std::string_view role;  ///< What it turned out to be, for the list of files.
};

struct Origin {
  const File* file = nullptr;
  std::uint32_t line = 0;
  std::uint32_t ordinal = 0;  ///< Which of the file's documents.
};

enum class Form : std::uint8_t { alone, bundle, dossier, row };

/// How an entry's claim compares with the computed digest, from worst to best.
enum class Claim : std::uint8_t { wrong, none, prefix, full };

enum class Evidence : std::uint8_t { unknown, reported, reproducible, verified, replicated };

/// What an input asserts about a run's life on the site.
struct Lifecycle {
  bool published = false;
  bool retracted = false;
  bool superseded = false;
  Evidence evidence = Evidence::unknown;
  std::string_view published_at;
  std::string_view retraction;  ///< When and why.
  std::string_view supersedes_id;
};

struct Manifest;

struct Entry {
  Origin origin;
  Form form = Form::alone;
  Claim claim = Claim::none;
  bool faulty = false;  ///< An error was found here.
  Manifest* manifest = nullptr;
  Entry* next = nullptr;  ///< Another entry of the same manifest.

  std::string_view id;
  std::string_view slug;
  std::string_view title;
  std::string_view metadata;  ///< Canonical JSON.
  std::string_view columns;   ///< Canonical JSON of what else is worth showing: tags, licence, a dossier's notes.
  std::string_view listed_architecture;
  std::string_view owner_id;  ///< A run's source, or the project of an implementation or stack.
  std::array<std::string_view, kMostLinks> link_ids;

  // Claims that can only be compared once all input is in.
  std::optional<std::string_view> cohort_key;  ///< A whole digest, or for a bundle its first digits.
  std::optional<std::string_view> correctness_key;
  std::optional<std::string_view> serving_protocol_key;

  Lifecycle lifecycle;
};

struct Link {
  std::optional<Digest> digest;
  /// The manifest with that digest, or failing that one that wrongly claims it, which breaks the chain.
  Manifest* target = nullptr;

  [[nodiscard]] bool intact() const;
};

struct Run;

struct Manifest {
  Digest digest;
  std::string_view canonical;    ///< The bytes that were hashed. Whatever is shown as hashed is read from these.
  std::optional<Digest> code;    ///< The source file that it names.
  std::string_view interface;    ///< How an implementation is called.
  std::string_view correctness;  ///< The canonical text behind a workload's correctness key.
  Manifest* project = nullptr;
  std::vector<const Run*> runs;  ///< Those whose chain it is in.
  mutable std::string label;     ///< The name for reading, made on first use.
  std::array<Link, kMostLinks> links;

  // Long lists read these of every run, with the first of `Run`'s own. Side by side, they cost one wait for memory.
  Entry* entries = nullptr;
  const Entry* entry = nullptr;  ///< The best attested, whose names are shown.
  Kind kind = Kind::unknown;
  bool claimed = false;  ///< A claim in the input matches, or a loaded manifest names it.
  bool pinned = false;
  bool in_pinned_file = false;
  bool outside_pin = false;  ///< A file is pinned, and this is not in it.
  bool disputed = false;     ///< Inputs that count disagree on something that they assert about it.
  bool faulty = false;       ///< An error was found in an entry that counts.
  bool broken = false;       ///< That, or the same in anything that it names.
  bool owns_slug = false;    ///< No other manifest of its kind has its slug, so links may use that.

  [[nodiscard]] const Link* link(Kind target) const;
  /// The loaded manifest of that kind that this one names.
  [[nodiscard]] const Manifest* named(Kind target) const;
  [[nodiscard]] json::Document open() const { return json::reopen(canonical); }

  /// Once a pinned file has it, no other file can change it.
  [[nodiscard]] bool heeds(const Origin& origin) const { return origin.file->pinned || !in_pinned_file; }

  /// Of the facts in its `spec`, and of those around it.
  [[nodiscard]] Standing standing() const;
  [[nodiscard]] Standing standing_of_assertions() const;
};

struct Measurement {
  std::string_view metric;
  std::string_view statistic;
  std::string_view unit;
  double value = 0;
  std::optional<double> samples;

  bool operator==(const Measurement&) const = default;
};

struct Interval {
  double low;
  double high;
};

struct Source {
  Origin origin;
  std::string_view id;
  std::string_view slug;
  std::string_view name;
  std::string_view url;
  std::string_view licence;
  std::string_view attribution;
  bool illustrative = false;  ///< Its runs are made up.
};

struct Cohort;

/// A kernel run or a serving run.
struct Run : Manifest {
  const Source* source = nullptr;
  Cohort* cohort = nullptr;
  std::uint32_t rank = 0;  ///< 0 when it has none.
  bool tied_with_previous = false;

  std::optional<Instant> observed;
  std::optional<Measurement> primary;
  std::string_view status;
  std::vector<Measurement> measurements;
  std::optional<Interval> confidence;
  std::string_view source_slug;
  std::string_view benchmark;
  std::string_view scenario;
  std::string_view accelerator;  ///< The model that served, of which there were `accelerators`.
  double accelerators = 0;
  std::string_view external_id;
  std::string_view listed_architecture;  ///< What the site filled in for the manifest's placeholder. It is asserted.
  std::string_view conditions;           ///< What it must share with its cohort, besides the manifests that it names.
  bool source_native = false;
  bool raw_evidence = false;
  bool illustrative = false;

  Lifecycle lifecycle;  ///< Merged from the entries that count.
  const Run* successor = nullptr;
  const Run* predecessor = nullptr;
  const Run* imitates = nullptr;    ///< The better attested run that this one poses as.
  const File* traced_to = nullptr;  ///< The timing file that has the same figures.
  bool exported = false;            ///< An export row claims its digest, so its peers are known.

  [[nodiscard]] bool passed() const { return status == (kind == Kind::run ? "passed" : "valid"); }
  [[nodiscard]] bool under_pin() const { return pinned && !broken; }
  [[nodiscard]] const Manifest* protocol() const { return links[0].target; }
  [[nodiscard]] const Manifest* environment() const { return links[1].target; }
  [[nodiscard]] const Manifest* workload() const { return links[2].target; }
  [[nodiscard]] const Manifest* implementation() const { return links[3].target; }
  /// Its workload's, which is the one that it is ranked under.
  [[nodiscard]] const Manifest* operation() const {
    return workload() != nullptr ? workload()->links[0].target : nullptr;
  }
  /// The source row's slug, or failing that the one in its manifest.
  [[nodiscard]] std::string_view source_key() const { return source != nullptr ? source->slug : source_slug; }
  /// The primary value; 0 if there is none.
  [[nodiscard]] double value() const { return primary ? primary->value : 0; }
  /// Another statistic of the primary metric, such as "min" or "std", in the primary unit.
  [[nodiscard]] std::optional<double> statistic(std::string_view name) const;
};

/// Runs that may be ranked against each other: a comparison group.
struct Cohort {
  bool serving = false;
  std::uint32_t place = 0;    ///< Among all cohorts, those with the most ranked runs first.
  std::optional<Digest> key;  ///< None while a manifest that it depends on is not loaded.
  std::optional<Digest> correctness_key;
  std::string serving_protocol_key;
  std::vector<Run*> runs;           ///< All of them, in digest order.
  std::vector<const Run*> ranked;   ///< Best first.
  std::vector<const Run*> records;  ///< Each run that was the best when it was observed, oldest first.
  bool incomplete = false;          ///< Input that is damaged or lost may have held more of its runs.
  bool strict = false;              ///< Overlapping intervals tie.

  /// A run from which to read what the whole group shares.
  [[nodiscard]] const Run& lead() const { return ranked.empty() ? *runs.front() : *ranked.front(); }
};

struct MeasurementRow {
  Origin origin;
  Kind kind;
  std::string_view id;
  std::string_view run_id;
  Measurement measurement;
  bool claims_samples;
};

struct EventRow {
  Origin origin;
  std::string_view id;
  std::string_view run_id;
  std::string_view previous_run_id;
  std::string_view key;
};

struct AliasRow {
  Origin origin;
  std::string_view operation_id;
  std::string_view alias;
};

struct ArtifactRow {
  Origin origin;
  std::string_view id;
  std::string_view digest;
  std::string_view uri;
  std::optional<double> size;
};

/// A column of a row that is not what the manifests give.
struct Disagreement {
  std::string_view column;
  const Entry* entry;
};

/// A latest.json.
struct Pointer {
  Origin origin;
  Digest digest;
  std::string_view file_name;
};

/// A KernelBench timing file.
struct Timings {
  Origin origin;
  std::string_view canonical;
};

/// Source code whose SHA-256 a manifest may name.
struct Code {
  Origin origin;
  std::string_view text;
  std::string_view claim;  ///< Of a reply from the site; a plain file claims nothing.
};

}  // namespace kiview
