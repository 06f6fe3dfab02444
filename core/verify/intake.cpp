#include "core/verify/intake.hpp"

#include <utility>

#include "core/base/text.hpp"
#include "core/catalog/keys.hpp"
#include "core/catalog/runs.hpp"
#include "core/json/leaves.hpp"

namespace kiview::verify {
namespace {

/// Of several that claim one digest, the least is kept, whatever order they came in.
void note_impostor(Catalog& catalog, const Digest& claimed, Manifest& impostor) {
  Manifest*& known = catalog.impostors[claimed];
  if (known == nullptr || impostor.digest < known->digest) known = &impostor;
}

}  // namespace

[[gnu::noinline]] Manifest& Intake::add(const Digest& digest, std::string_view canonical, Kind kind, json::Value spec) {
  Manifest& manifest = is_run(kind) ? catalog_.all_runs.emplace_back() : catalog_.parts.emplace_back();
  manifest.digest = digest;
  manifest.kind = kind;
  manifest.canonical = catalog_.strings.keep(canonical);
  const auto rules = rule_of(kind).links;
  for (std::size_t i = 0; i < rules.size(); ++i)
    manifest.links[i].digest = Digest::parse(spec.at(rules[i].path).text());
  if (kind == Kind::implementation) {
    manifest.code = Digest::parse(spec.at("source.contentDigest").text());
    manifest.interface = catalog_.strings.intern(spec.at("callable.interface").text());
  }
  if (kind == Kind::workload)
    manifest.correctness = catalog_.strings.intern(correctness_text(spec["correctness"], writer_));
  if (kind == Kind::operation) manifest.code = Digest::parse(spec.at("reference.artifact.digest").text());
  if (Run* run = as_run(&manifest)) {
    read_run(*run, spec, catalog_.strings);
    catalog_.loose_bytes += run->measurements.capacity() * sizeof(Measurement);
  }
  catalog_.by_kind[static_cast<std::size_t>(kind)].push_back(&manifest);
  return manifest;
}

Manifest* Intake::store(json::Value manifest, Kind wanted, const Origin& origin) {
  const json::Value version = manifest["apiVersion"];
  const json::Value name = manifest["kind"];
  const json::Value spec = manifest["spec"];
  if (!version.is_text() || !name.is_text() || !spec.is_object()) {
    catalog_.report(Issue::malformed, origin, cat("the ", rule_of(wanted).noun, " has no apiVersion, kind or spec"));
    return nullptr;
  }
  const Kind kind = version.text() == kApiVersion ? kind_named(name.text()) : Kind::unknown;
  if (kind != wanted && kind != Kind::unknown && wanted != Kind::unknown) {
    catalog_.report(Issue::malformed, origin,
                    cat("a ", rule_of(kind).name, " stands where the ", rule_of(wanted).noun, " should"));
    return nullptr;
  }

  const std::string_view canonical = writer_.write_object({{"apiVersion", version}, {"kind", name}, {"spec", spec}});
  const bool rounded = writer_.rounded();
  const Digest digest = hashes_.next(canonical);
  Manifest*& stored = catalog_.by_digest[digest];
  if (stored == nullptr) stored = &add(digest, canonical, kind, spec);

  const auto report = [&](Issue issue, std::string message) {
    catalog_.report({issue, digest.text(), std::move(message), origin, "", "", stored});
  };
  if (rounded) report(Issue::number_rounded, cat("the ", rule_of(kind).noun, " holds an integer past 2^53"));
  if (kind == Kind::unknown) {
    report(Issue::unsupported,
           cat("a ", clipped(name.text(), 60), " of ", clipped(version.text(), 60), " cannot be checked"));
  }
  return stored;
}

Entry& Intake::add_entry(Manifest& manifest, json::Value metadata, Form form, const Origin& origin) {
  Entry& entry = catalog_.entries.emplace_back(origin, form);
  entry.manifest = &manifest;
  entry.next = std::exchange(manifest.entries, &entry);
  entry.metadata = catalog_.strings.keep(writer_.write(metadata));
  // A run's title only repeats those of what it names, so it is left in the metadata.
  if (!is_run(manifest.kind)) {
    entry.slug = catalog_.strings.keep(metadata["name"].text());
    entry.title = either(catalog_.strings.keep(metadata["title"].text()), entry.slug);
  }
  return entry;
}

Entry* Intake::enter(json::Value manifest, Kind wanted, Form form, const Origin& origin) {
  Manifest* const stored = store(manifest, wanted, origin);
  if (stored == nullptr) return nullptr;
  Entry& entry = add_entry(*stored, manifest["metadata"], form, origin);
  const auto rules = rule_of(stored->kind).links;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (!stored->links[i].digest)
      catalog_.report(Issue::malformed, entry, cat("spec.", rules[i].path, " is not a digest"));
  }
  return &entry;
}

// A fault here is charged to the run. The protocol itself may be the genuine one that thousands of others share.
void Intake::enter_embedded(json::Value value, Kind kind, Entry& run) {
  if (!value.exists() && run.form != Form::row) return;
  const auto& claimed = run.manifest->link(kind)->digest;
  Checked& checked = checked_[claimed ? claimed->bytes[0] : 0];
  if (checked.file == run.origin.file && checked.manifest->kind == kind && checked.manifest->digest == claimed &&
      checked.value.matches(value)) {
    return;
  }
  Manifest* const manifest = store(value, kind, run.origin);
  if (manifest == nullptr) {
    run.faulty = true;
    return;
  }
  // Of a file's thousands of copies, only one that says something else than the last needs an entry.
  const Entry* const last = manifest->entries;
  if (last == nullptr || last->origin.file != run.origin.file || writer_.write(value["metadata"]) != last->metadata) {
    add_entry(*manifest, value["metadata"], run.form, run.origin);
  }
  if (claimed == manifest->digest) checked = {manifest, run.origin.file, json::Snapshot(value)};
  if (!claimed || claimed == manifest->digest) return;
  if (manifest->kind == kind) note_impostor(catalog_, *claimed, *manifest);
  catalog_.report(Issue::digest_mismatch, run, cat("the ", rule_of(kind).noun, " is not the one that the run names"),
                  claimed->text(), manifest->digest.text());
}

Entry* Intake::enter_bundle(json::Value bundle, Form form, const Origin& origin) {
  Entry* const run = enter(bundle["run"], Kind::run, form, origin);
  if (run == nullptr || run->manifest->kind != Kind::run) return run;
  enter_embedded(bundle["protocol"], Kind::protocol, *run);
  enter_embedded(bundle["environment"], Kind::environment, *run);
  return run;
}

void Intake::check_claim(Entry& entry, json::Value claim) {
  if (!claim) return;
  Manifest& manifest = *entry.manifest;
  const auto claimed = Digest::parse(claim.text());
  entry.claim = claimed == manifest.digest ? Claim::full : Claim::wrong;
  // Another version may define its digests in another way; it has its UNSUPPORTED finding already.
  const bool other_version = manifest.kind == Kind::unknown && manifest.open()["apiVersion"].text() != kApiVersion;
  if (entry.claim == Claim::full || other_version) return;
  if (claimed) note_impostor(catalog_, *claimed, manifest);
  catalog_.report(Issue::digest_mismatch, entry,
                  cat("the ", rule_of(manifest.kind).noun, " is not what its digest claims"),
                  clipped(json::shown(claim), 200), manifest.digest.text());
}

std::string_view Intake::keep_object(std::initializer_list<json::Member> members) {
  return catalog_.strings.intern(writer_.write_object(members));
}

}  // namespace kiview::verify
