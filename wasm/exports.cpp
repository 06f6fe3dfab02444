// The module's whole interface to JavaScript: JSON and a body of bytes in, and the same out.
#include <cstddef>
#include <vector>

#include "wasm/call.hpp"

namespace {

std::vector<char> buffer;
kiview::wasm::Reply reply;

}  // namespace

extern "C" {

char* kv_buffer(std::size_t size) {
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

void kv_call(std::size_t request_size, std::size_t body_size) {
  reply = {};
  reply = kiview::wasm::answer({buffer.data(), request_size}, {buffer.data() + request_size, body_size});
}

const char* kv_reply(bool body) { return (body ? reply.body : reply.json).data(); }

std::size_t kv_reply_size(bool body) { return (body ? reply.body : reply.json).size(); }
}
