// Compares the values that rows, dossiers and page text repeat with the manifests beside them.
#pragma once

#include "core/catalog/catalog.hpp"
#include "core/input/page_text.hpp"
#include "core/json/fields.hpp"

namespace kiview::verify {

/// A column that is absent claims nothing. One that is null claims that the manifest has no such value.
void check_row(Catalog& catalog, Entry& entry, const json::Fields& row);

/// In a dossier, null claims nothing.
void check_dossier(Catalog& catalog, Entry& entry, json::Value dossier);

void check_page(Catalog& catalog, Entry& entry, const input::PageClaims& claims);

/// A run's measurements, in an order in which a repeated one is found quickly.
class Measurements {
 public:
  Measurements() = default;
  explicit Measurements(const Run& run);
  /// The one that `claimed` repeats, or else another of its metric and statistic, or null.
  [[nodiscard]] const Measurement* nearest(Measurement claimed, bool claims_samples) const;

 private:
  std::vector<Measurement> sorted_;
};

/// Reports, as an error of `entry`, a measurement repeated at `origin` that its run's manifest does not have.
void check_measurement(Catalog& catalog, Entry& entry, const Measurements& own, const Measurement& claimed,
                       bool claims_samples, const Origin& origin);

}  // namespace kiview::verify
