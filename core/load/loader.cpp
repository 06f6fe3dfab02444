#include "core/load/loader.hpp"

#include <array>
#include <utility>

#include "core/analysis/history.hpp"
#include "core/analysis/lookup.hpp"
#include "core/analysis/ranking.hpp"
#include "core/base/text.hpp"
#include "core/input/pipeline.hpp"
#include "core/verify/checks.hpp"
#include "core/verify/forms.hpp"

namespace kiview::load {
namespace {

/// What follows the checks. Each may rely on those before it.
constexpr std::array kFinishing = {analysis::rank_cohorts,  analysis::replay_cohorts, analysis::list_runs,
                                   analysis::check_history, analysis::assign_slugs,   verify::order_findings};

}  // namespace

void Feed::open(std::string name, std::unique_ptr<input::Sink> sink) {
  name_ = std::move(name);
  sink_ = std::move(sink);
}

Status Feed::named(Status status) const {
  if (!status) status.error().file = name_;
  return status;
}

Status Feed::take(std::string_view chunk) { return sink_ ? named(sink_->take(chunk)) : refuse("no file is open"); }

Status Feed::end_file() {
  if (!sink_) return refuse("no file is open");
  return named(std::exchange(sink_, nullptr)->finish().and_then([this] { return file_ended(); }));
}

Loader::Loader(std::vector<Digest> pins, Instant now) {
  catalog_->pins = std::move(pins);
  catalog_->now = now;
}

void Loader::begin_file(File file) {
  file.index = catalog_->files.size();
  File& kept = catalog_->files.emplace_back(std::move(file));
  const auto consume = [this, &kept](const input::Document& document) -> Result<input::Taken> {
    if (catalog_->bytes() > limit::kCatalogBytes) return refuse(limit::kMemoryPassed, document.line);
    return verify::read_document(*catalog_, intake_, kept, document);
  };
  open(kept.name, input::pipeline(consume, kept.summary, !catalog_->pins.empty()));
}

Status Loader::file_ended() {
  const input::Summary& summary = catalog_->files.back().summary;
  catalog_->loose_bytes += summary.text.capacity();
  for (const input::Flaw& flaw : summary.flaws) catalog_->loose_bytes += sizeof flaw + flaw.cause.capacity();
  return catalog_->bytes() > limit::kCatalogBytes ? refuse(limit::kMemoryPassed) : Status();
}

Result<bool> Loader::step() {
  if (steps_done_ == 0) {
    if (Status status = verify::check_files(*catalog_); !status) return std::unexpected(status.error());
  }
  constexpr std::size_t kChecks = verify::kChecks.size();
  if (steps_done_ == kChecks + kFinishing.size()) return true;
  (steps_done_ < kChecks ? verify::kChecks[steps_done_] : kFinishing[steps_done_ - kChecks])(*catalog_);
  return ++steps_done_ == kChecks + kFinishing.size();
}

Result<std::vector<Digest>> parse_pins(std::span<const std::string_view> typed) {
  std::vector<Digest> pins;
  for (const std::string_view text : typed) {
    const auto pin = Digest::parse_typed(text);
    if (!pin)
      return refuse(cat("“", clipped(text, 80), "” is not a pin: it needs all 64 hexadecimal digits of a SHA-256"));
    pins.push_back(*pin);
  }
  return pins;
}

}  // namespace kiview::load
