// A function with a stack of its own, which can pause in the middle.
#pragma once

#include <ucontext.h>

#include <exception>
#include <functional>

namespace ks {

/// Unlike a thread, it shares its caller's core and thread-local variables. Neither resume() nor pause() may
/// be called inside a catch block.
class Fiber {
 public:
  explicit Fiber(std::function<void()> function);
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  /// A paused function is abandoned, with whatever it holds.
  ~Fiber();

  /// Runs the function until it pauses or ends, and throws what it throws.
  void resume();
  /// For the function to call.
  void pause();
  bool has_ended() const { return has_ended_; }

 private:
  static void enter();

  std::function<void()> function_;
  void* stack_;
  ucontext_t own_{};
  ucontext_t caller_{};
  std::exception_ptr failure_;
  bool has_ended_ = false;
};

}  // namespace ks
