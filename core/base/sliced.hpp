// A long computation that is written top to bottom and run a slice at a time, so that a page can draw in between.
#pragma once

#include <coroutine>
#include <cstdlib>
#include <optional>
#include <utility>

namespace kiview {

/// `co_await kPause` ends a slice.
inline constexpr std::suspend_always kPause;

/// What a coroutine that gives a `T` returns. Destroying it cancels the computation.
template <class T>
class Sliced {
 public:
  struct promise_type {  // NOLINT(readability-identifier-naming): the language's name
    std::optional<T> result;

    Sliced get_return_object() { return Sliced(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(T value) { result.emplace(std::move(value)); }
    void unhandled_exception() { std::abort(); }
  };

  Sliced(Sliced&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Sliced& operator=(Sliced&&) = delete;
  ~Sliced() {
    if (handle_) handle_.destroy();
  }

  /// Runs one slice. The last gives the result, and none may follow it.
  std::optional<T> step() {
    handle_.resume();
    return std::move(handle_.promise().result);
  }

  /// Runs all the slices that are left.
  T finish() {
    while (true) {
      if (std::optional<T> result = step()) return std::move(*result);
    }
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Sliced(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace kiview
