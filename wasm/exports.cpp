// The module's whole interface to JavaScript: bytes in, bytes out.
#include <cstddef>
#include <string>
#include <vector>

#include "wasm/calls.hpp"

namespace {

std::vector<char> buffer;
std::string reply;

}  // namespace

extern "C" {

char* kv_buffer(std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

const char* kv_call(std::size_t size) {
  reply = kiview::wasm::call({buffer.data(), size});
  return reply.data();
}

const char* kv_push(int load, std::size_t size) {
  reply = kiview::wasm::push(load, {buffer.data(), size});
  return reply.data();
}

std::size_t kv_reply_size() { return reply.size(); }
}
