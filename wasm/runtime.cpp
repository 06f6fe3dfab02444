// Stand-ins for the few parts of Emscripten's C and C++ libraries that cost too much time or download.
#include <wasm_simd128.h>

#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <string>

#include "core/base/text.hpp"

namespace {

template <class Word>
Word word_at(const unsigned char* bytes) {
  Word word;
  __builtin_memcpy(&word, bytes, sizeof word);
  return word;
}

/// Moves from one to two words' worth of bytes. All are read before any is written, so the ranges may overlap.
template <class Word>
void move_ends(unsigned char* to, const unsigned char* from, std::size_t size) {
  const auto first = word_at<Word>(from);
  const auto last = word_at<Word>(from + size - sizeof(Word));
  __builtin_memcpy(to, &first, sizeof first);
  __builtin_memcpy(to + size - sizeof last, &last, sizeof last);
}

using Wide = std::uint64_t __attribute__((vector_size(32)));

}  // namespace

extern "C" {

/// The library's is one `memory.copy`, which leaves wasm for the engine's C code. That pays only for long copies.
void* memmove(void* destination, const void* source, std::size_t size) {
  auto* const to = static_cast<unsigned char*>(destination);
  const auto* const from = static_cast<const unsigned char*>(source);
  if (size > 64) {
    __builtin_memmove(to, from, size);
  } else if (size >= 32) {
    move_ends<Wide>(to, from, size);
  } else if (size >= 16) {
    move_ends<v128_t>(to, from, size);
  } else if (size >= 8) {
    move_ends<std::uint64_t>(to, from, size);
  } else if (size >= 4) {
    move_ends<std::uint32_t>(to, from, size);
  } else if (size >= 2) {
    move_ends<std::uint16_t>(to, from, size);
  } else if (size == 1) {
    *to = *from;
  }
  return destination;
}

[[gnu::alias("memmove")]] void* memcpy(void* destination, const void* source, std::size_t size);

/// The library's takes a byte at a time.
int memcmp(const void* first, const void* second, std::size_t size) {
  const auto* const a = static_cast<const unsigned char*>(first);
  const auto* const b = static_cast<const unsigned char*>(second);
  std::size_t at = 0;
  while (at + 8 <= size && word_at<std::uint64_t>(a + at) == word_at<std::uint64_t>(b + at)) at += 8;
  // Most that get this far are equal, which their last word shows.
  if (size >= 8 && at + 8 > size && word_at<std::uint64_t>(a + size - 8) == word_at<std::uint64_t>(b + size - 8))
    return 0;
  while (at < size && a[at] == b[at]) ++at;
  return at == size ? 0 : a[at] - b[at];
}

/// ImGui's backend reads version numbers with it, and the library's is 8 KB. This knows plain text and "%d".
int sscanf(const char* text, const char* format, ...) {
  va_list targets;
  va_start(targets, format);
  int read = 0;
  while (*format != 0) {
    if (*format != '%') {
      if (*format++ != *text++) break;
      continue;
    }
    if (!kiview::is_digit(*text)) break;
    int& number = *va_arg(targets, int*) = 0;
    while (kiview::is_digit(*text)) number = (number * 10) + (*text++ - '0');
    format += 2;
    ++read;
  }
  va_end(targets);
  return read;
}
}

/// The library's own copy is optimised for size alone, and makes six calls to append a few bytes.
template class std::basic_string<char>;
