// Checks on whole files.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/input/diagnosis.hpp"
#include "core/verify/checks.hpp"

namespace kiview::verify {
namespace {

const Manifest* namer_of_code(const Catalog& catalog, const Digest& digest) {
  for (const Kind kind : {Kind::implementation, Kind::operation}) {
    for (const Manifest* manifest : catalog.all(kind)) {
      if (manifest->code == digest) return manifest;
    }
  }
  return nullptr;
}

bool take_as_code(Catalog& catalog, File& file) {
  const Digest& digest = file.summary.layers.front();
  const Manifest* const namer = namer_of_code(catalog, digest);
  if (namer == nullptr) return false;
  file.role = "source code";
  if (!catalog.code.contains(digest)) catalog.code[digest] = {{&file}, file.summary.text};
  catalog.report({Issue::source_code,
                  digest.text(),
                  cat("this file is the code that a loaded ", rule_of(namer->kind).noun, " names"),
                  {&file},
                  "",
                  "",
                  namer});
  return true;
}

void check_fetched_code(Catalog& catalog) {
  for (const auto& [digest, code] : catalog.code) {
    const auto claimed = Digest::parse(code.claim);
    const Manifest* const implementation = claimed ? catalog.find(*claimed) : nullptr;
    if (implementation != nullptr && implementation->code && implementation->code != digest) {
      catalog.report({Issue::digest_mismatch, digest.text(), "this is not the code that the implementation names",
                      code.origin, implementation->code->text(), digest.text(), implementation});
    } else if (!code.claim.empty() && namer_of_code(catalog, digest) == nullptr) {
      catalog.report(Issue::skipped, code.origin,
                     "no loaded manifest names this code, so it is not shown; add the export");
    }
  }
}

/// A reply to a request for one run has to be that run.
void check_asked(Catalog& catalog, const File& file) {
  const std::string digits = typed_digits(file.asked);
  const Entry* given = nullptr;
  for (Entry& entry : catalog.entries) {
    if (entry.origin.file != &file || !is_run(entry.manifest->kind)) continue;
    given = &entry;
    if (lower(entry.id) == lower(file.asked) || (!digits.empty() && entry.manifest->digest.starts_with(digits)))
      continue;
    catalog.report(digits.empty() ? Issue::link_mismatch : Issue::digest_mismatch, entry,
                   "the reply is not the run that was asked for", file.asked,
                   digits.empty() ? std::string(entry.id) : entry.manifest->digest.text());
  }
  if (given == nullptr) catalog.report(Issue::malformed, Origin{&file}, "the reply holds no run");
}

void report_summary(Catalog& catalog, const File& file) {
  const input::Summary& summary = file.summary;
  for (const input::Flaw& flaw : summary.flaws) {
    catalog.report(flaw.truncated ? Issue::truncated : Issue::malformed, Origin{&file, flaw.line}, flaw.cause);
  }
  if (summary.utf16)
    catalog.report(Issue::converted, Origin{&file},
                   "the file is UTF-16; if a shell redirected it, letters outside ASCII may have been changed");
  if (summary.html || summary.unchecked_line != 0) {
    catalog.report(Issue::unchecked_text, Origin{&file, summary.unchecked_line},
                   summary.html ? "the text and scripts around the records are not checked"
                                : "the text around the records is not checked, bar a run page's headline and digests");
  }
}

}  // namespace

Status check_files(Catalog& catalog) {
  for (File& file : catalog.files) {
    if (file.summary.records == 0 && take_as_code(catalog, file)) continue;
    if (file.summary.records == 0 && file.summary.flaws.empty()) {
      std::string cause = input::diagnose(file.summary);
      if (!file.found) return std::unexpected(Refusal{.cause = std::move(cause), .file = file.name});
      file.role = "skipped";
      catalog.report(Issue::skipped, Origin{&file}, std::move(cause));
      continue;
    }
    report_summary(catalog, file);
    if (!file.asked.empty()) check_asked(catalog, file);
  }
  check_fetched_code(catalog);
  if (!catalog.by_digest.empty() || catalog.verdict() != Verdict::verified) return {};
  return std::unexpected(Refusal{.cause = "there is no record with a manifest; add an export, a bundle or a dossier",
                                 .file = catalog.files.size() == 1 ? catalog.files[0].name : ""});
}

}  // namespace kiview::verify
