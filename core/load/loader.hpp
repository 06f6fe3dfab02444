// A load: files in, a checked and ranked catalog out. The result depends only on the files, the pins and the clock.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/catalog/catalog.hpp"
#include "core/verify/intake.hpp"

namespace kiview::load {

/// Takes files one after another, each in chunks, and names the current one in any refusal.
class Feed {
 public:
  Feed() = default;
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  virtual ~Feed() = default;

  virtual void begin_file(File file) = 0;
  Status take(std::string_view chunk);
  Status end_file();

 protected:
  void open(std::string name, std::unique_ptr<input::Sink> sink);
  virtual Status file_ended() { return {}; }

 private:
  [[nodiscard]] Status named(Status status) const;

  std::string name_;
  std::unique_ptr<input::Sink> sink_;
};

class Loader final : public Feed {
 public:
  Loader(std::vector<Digest> pins, Instant now);

  void begin_file(File file) override;
  /// Runs the next check, so that a page can draw between them. True once the catalog is complete.
  Result<bool> step();
  std::unique_ptr<Catalog> release() { return std::move(catalog_); }

 private:
  Status file_ended() override;

  std::unique_ptr<Catalog> catalog_ = std::make_unique<Catalog>();
  verify::Intake intake_{*catalog_};
  std::size_t steps_done_ = 0;
};

Result<std::vector<Digest>> parse_pins(std::span<const std::string_view> typed);

}  // namespace kiview::load
