// One entry in the viewer's list of what is open. web/protocol.ts describes each field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace kiview::page {

struct Item {
  enum class Kind : std::uint8_t { file, address, sample, tour, page, published, run, code, pin };
  enum class Storage : std::uint8_t { unneeded, stored, unstored };

  std::string id;
  Kind kind = Kind::file;
  std::string label;
  std::size_t first_file = 0;
  std::size_t files = 0;
  std::string failure;
  std::string note;
  Storage storage = Storage::unneeded;
};

}  // namespace kiview::page
