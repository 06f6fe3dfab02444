// Enters manifests into a catalog: hashes each, keeps it once, and compares it with what its input claims.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/catalog/catalog.hpp"
#include "core/json/canonical.hpp"
#include "core/json/snapshot.hpp"

namespace kiview::verify {

class Intake {
 public:
  explicit Intake(Catalog& catalog) : catalog_(catalog) {}

  /// `wanted` is the kind that its place calls for, or `unknown` for any. Gives null, after a finding, if the value is
  /// no such manifest. One of another version or kind is entered as `Kind::unknown`.
  Entry* enter(json::Value manifest, Kind wanted, Form form, const Origin& origin);

  /// Enters the run of a `{run, protocol, environment}` bundle, and checks the other two against it.
  Entry* enter_bundle(json::Value bundle, Form form, const Origin& origin);

  /// Compares a claimed digest with the computed one. An absent or null value claims nothing.
  void check_claim(Entry& entry, json::Value claim);

  /// The canonical text of an object, kept for as long as the catalog.
  std::string_view keep_object(std::initializer_list<json::Member> members);

 private:
  /// A manifest inside a run's record, which was what the run named. An exact repeat in the same file adds nothing.
  struct Checked {
    const Manifest* manifest = nullptr;
    const File* file = nullptr;
    json::Snapshot value;
  };

  Manifest* store(json::Value manifest, Kind wanted, const Origin& origin);
  Manifest& add(const Digest& digest, std::string_view canonical, Kind kind, json::Value spec);
  Entry& add_entry(Manifest& manifest, json::Value metadata, Form form, const Origin& origin);
  void enter_embedded(json::Value value, Kind kind, Entry& run);

  Catalog& catalog_;
  json::CanonicalWriter writer_;
  Sha256Series hashes_;
  /// Thousands of rows repeat a few protocols and environments. By the first byte of their digests.
  std::array<Checked, 256> checked_;
};

}  // namespace kiview::verify
