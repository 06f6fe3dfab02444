// Whole loads, for the fuzz targets that look at reports and pages.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>

#include "core/load/loader.hpp"

namespace kiview::test {

/// Gives false if a file is refused.
inline bool feed_files(load::Feed& feed, std::span<const std::string_view> files, std::size_t chunk = SIZE_MAX) {
  for (std::string_view bytes : files) {
    feed.begin_file({.name = "file"});
    for (; !bytes.empty(); bytes.remove_prefix(std::min(chunk, bytes.size()))) {
      if (!feed.take(bytes.substr(0, chunk))) return false;
    }
    if (!feed.end_file()) return false;
  }
  return true;
}

/// Gives null if the load is refused.
inline std::unique_ptr<Catalog> load_files(std::span<const std::string_view> files, std::vector<Digest> pins = {},
                                           std::size_t chunk = SIZE_MAX) {
  load::Loader loader(std::move(pins), 1.79e12);
  if (!feed_files(loader, files, chunk)) return nullptr;
  Result<bool> done = false;
  while (done && !*done) done = loader.step();
  return done ? loader.release() : nullptr;
}

}  // namespace kiview::test
