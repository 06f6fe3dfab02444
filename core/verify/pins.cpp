// Pins: digests that the reader got elsewhere, compared only with digests computed here.
#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/verify/checks.hpp"

namespace kiview::verify {
namespace {

bool has_digest(const File& file, const Digest& digest) { return std::ranges::contains(file.summary.layers, digest); }

bool any_file_has(const Catalog& catalog, const Digest& digest) {
  return std::ranges::any_of(catalog.files, [&](const File& file) { return has_digest(file, digest); });
}

/// A pointer pins only as a file of its own that the user named. Amid records it is the sender's word, like any claim.
bool is_pin(const Pointer& pointer) { return !pointer.origin.file->found && pointer.origin.file->summary.records == 1; }

void check_pointer(Catalog& catalog, const Pointer& pointer) {
  if (any_file_has(catalog, pointer.digest)) return;
  const bool pins = is_pin(pointer);
  const File* compressed = nullptr;
  bool decompressed = false;
  for (const File& file : catalog.files) {
    const bool namesake = !pointer.file_name.empty() && file.name.ends_with(pointer.file_name);
    if (file.summary.zstd && (pins || namesake)) compressed = &file;
    decompressed |= file.has_rows && !file.summary.zstd;
  }
  const std::string digest = pointer.digest.text();
  if (compressed != nullptr || (pins && !decompressed)) {
    catalog.report({pins ? Issue::pin_mismatch : Issue::digest_mismatch, digest,
                    "no loaded file is the export that this latest.json names", pointer.origin, digest,
                    compressed != nullptr ? compressed->summary.layers.front().text() : ""});
    return;
  }
  catalog.report({Issue::missing, digest,
                  cat("latest.json gives the digest of the compressed file ", clipped(pointer.file_name, 80),
                      ", which is not loaded; it cannot pin decompressed text"),
                  pointer.origin, digest});
}

/// Whether a file that was published compressed arrived as plain text. A page cannot see another origin's
/// Content-Encoding, and a host may send any text with one, so a name that tells comes before the header.
bool lost_compression(const File& file) {
  if (file.summary.layers.size() > 1) return false;
  const std::string name = lower(file.name);
  const auto has_ending = [&](std::string_view ending) {
    return name.ends_with(ending) || name.contains(cat(ending, "?")) || name.contains(cat(ending, "#"));
  };
  constexpr auto kCompressed = std::to_array<std::string_view>({".gz", ".zst"});
  constexpr auto kText = std::to_array<std::string_view>({".jsonl", ".ndjson", ".json", ".html", ".txt"});
  return std::ranges::any_of(kCompressed, has_ending) || (file.unpacked && std::ranges::none_of(kText, has_ending));
}

std::string unpacking_hint(const Catalog& catalog) {
  for (const File& file : catalog.files) {
    if (file.pinned || !lost_compression(file)) continue;
    return cat("; ", file.name, " arrived uncompressed: if its host sends it with Content-Encoding, the browser or ",
               "Node unpacked it before it could be hashed. Ask its publisher for the SHA-256 of the uncompressed ",
               "file and pin that, which holds however it is served");
  }
  return "";
}

void pin_chain(Manifest& manifest) {
  manifest.pinned = true;
  for (const Link& link : manifest.links) {
    if (link.intact()) pin_chain(*link.target);
  }
}

}  // namespace

void pin_files(Catalog& catalog) {
  for (File& file : catalog.files) {
    for (const Digest& pin : catalog.pins) file.pinned |= has_digest(file, pin);
    for (const Pointer& pointer : catalog.pointers) {
      file.pinned |= is_pin(pointer) && has_digest(file, pointer.digest);
    }
  }
  for (const Pointer& pointer : catalog.pointers) check_pointer(catalog, pointer);
  // A pin on a latest.json vouches for the file that it names, wherever the latest.json was found.
  for (const Pointer& pointer : catalog.pointers) {
    for (File& file : catalog.files) file.pinned |= pointer.origin.file->pinned && has_digest(file, pointer.digest);
  }
  if (std::ranges::none_of(catalog.files, &File::pinned)) return;
  for (const Entry& entry : catalog.entries) entry.manifest->in_pinned_file |= entry.origin.file->pinned;
}

void pin_manifests(Catalog& catalog) {
  for (const Entry& entry : catalog.entries) {
    if (entry.origin.file->pinned) pin_chain(*entry.manifest);
  }
  for (const Digest& pin : catalog.pins) {
    if (Manifest* const manifest = catalog.find(pin)) {
      pin_chain(*manifest);
      continue;
    }
    if (any_file_has(catalog, pin)) continue;
    // Where it is plain what the pin was meant for, its digest is worth showing.
    Finding finding{
        Issue::pin_mismatch, pin.text(), "no loaded file or manifest has the pinned digest", {}, pin.text()};
    if (const Manifest* const impostor = catalog.impostors.get(pin)) {
      finding.record = impostor;
    } else if (catalog.all_runs.size() == 1 && !catalog.files.front().has_rows) {
      finding.record = &catalog.all_runs.front();
    }
    if (finding.record != nullptr) {
      finding.origin = finding.record->entry->origin;
      finding.actual = finding.record->digest.text();
    } else if (catalog.files.size() == 1) {
      finding.origin = {&catalog.files.front()};
      finding.actual = catalog.files.front().summary.layers.front().text();
    }
    finding.message += unpacking_hint(catalog);
    catalog.report(std::move(finding));
  }

  const auto pins_records = [](const File& file) { return file.pinned && (file.has_rows || file.runs > 0); };
  catalog.pins_records = std::ranges::any_of(catalog.files, pins_records);
}

void check_outsiders(Catalog& catalog) {
  if (!catalog.pins_records) return;
  // What a run names is answered for by that run.
  HashSet<const Manifest*> in_a_chain;
  const auto enter = [&](this const auto& self, const Manifest* manifest) -> void {
    if (manifest == nullptr || !in_a_chain.insert(manifest)) return;
    self(manifest->project);
    for (const Link& link : manifest->links) self(link.target);
  };
  for (const Run& run : catalog.all_runs) enter(&run);
  for (const auto& [digest, manifest] : catalog.by_digest) {
    manifest->outside_pin = !manifest->in_pinned_file;
    const bool run = is_run(manifest->kind);
    if (manifest->pinned || (!run && in_a_chain.contains(manifest))) continue;
    catalog.report(
        {Issue::unpinned, digest.text(),
         cat("this ", rule_of(manifest->kind).noun, " is not in the pinned file", run ? ", so it is not ranked" : ""),
         manifest->entry->origin, "", "", manifest});
  }
}

}  // namespace kiview::verify
