// The whole load: reports, pages and evidence from any bytes, alone and beside a pinned export.
#include <array>

#include "core/base/text.hpp"
#include "core/load/extractor.hpp"
#include "core/output/commands.hpp"
#include "core/output/download.hpp"
#include "tests/core/files.hpp"
#include "tests/fuzz/catalogs.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace kiview::test {
namespace {

std::string report_of(const Catalog* catalog) {
  if (catalog == nullptr) return "refused";
  search::Index index(*catalog);
  return output::print(*catalog, index, {.name = "verify", .json = true})->text;
}

void check_evidence(const Catalog& catalog, const Run& run, std::span<const std::string_view> files) {
  load::Extractor extractor(catalog, std::array<const Manifest*, 1>{&run});
  feed_files(extractor, files);
  const Result<std::string> evidence = extractor.finish();
  if (!evidence) return;
  const auto part = load_files(std::array<std::string_view, 1>{*evidence});
  const Run* const copy = part ? as_run(part->find(run.digest)) : nullptr;
  require(copy != nullptr && copy->rank == run.rank, "evidence holds its run at the same rank");
}

void check_alone(std::string_view bytes) {
  const std::array files{bytes};
  const auto catalog = load_files(files);
  require(report_of(catalog.get()) == report_of(load_files(files, {}, 1).get()), "chunks do not change the report");
  if (!catalog) return;
  require(!catalog->pinned(), "nothing is pinned without a pin");

  search::Index index(*catalog);
  std::vector<std::string> routes{"/", "/verify", "/records", "/gpus", "/serving"};
  for (const Run& run : catalog->all_runs) {
    require(run.rank == 0 || !run.broken, "a run with an error has no rank");
    routes.push_back(cat(run.kind == Kind::run ? "/runs/" : "/serving-runs/", run.digest.text()));
    check_evidence(*catalog, run, files);
  }
  for (const std::string& route : routes) {
    const auto page = output::download(*catalog, index, {page::Route::parse(route), "text"});
    require(!page || !page->text.contains('\x1B'), "no escape code reaches a terminal");
  }
}

/// The seeds include the pinned file itself, so many inputs are near copies of it.
void check_beside_pin(std::string_view bytes) {
  static const std::string genuine = read_file(KIVIEW_SEEDS "/chain");
  const auto catalog = load_files(std::array<std::string_view, 2>{bytes, genuine}, {sha256(genuine)});
  if (!catalog) return;
  std::size_t pinned = 0;
  for (const Run& run : catalog->all_runs) {
    pinned += run.under_pin() ? 1 : 0;
    require(run.rank == (run.under_pin() ? 1 : 0), "the pinned run is ranked, and no other");
  }
  require(pinned == 1, "no other file adds to a pin or takes from it");
}

}  // namespace

void fuzz(std::string_view bytes) {
  check_alone(bytes);
  check_beside_pin(bytes);
}

}  // namespace kiview::test
