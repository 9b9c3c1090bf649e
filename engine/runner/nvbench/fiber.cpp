#include "engine/runner/nvbench/fiber.h"

#include <sys/mman.h>

#include <new>
#include <utility>

namespace ks {
namespace {

/// As much as a program's main thread has.
constexpr std::size_t fiber_stack_bytes = 8U << 20U;
constexpr std::size_t fiber_guard_bytes = 64U << 10U;

/// makecontext() cannot pass a pointer.
thread_local Fiber* entering_fiber = nullptr;

}  // namespace

Fiber::Fiber(std::function<void()> function)
    : function_(std::move(function)),
      stack_(::mmap(nullptr, fiber_stack_bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0)) {
  if (stack_ == MAP_FAILED) throw std::bad_alloc();
  ::mprotect(stack_, fiber_guard_bytes, PROT_NONE);
  ::getcontext(&own_);
  own_.uc_stack.ss_sp = stack_;
  own_.uc_stack.ss_size = fiber_stack_bytes;
  own_.uc_link = &caller_;
  ::makecontext(&own_, enter, 0);
}

Fiber::~Fiber() {
  ::munmap(stack_, fiber_stack_bytes);
}

void Fiber::enter() {
  Fiber& fiber = *entering_fiber;
  try {
    fiber.function_();
  } catch (...) {
    fiber.failure_ = std::current_exception();
  }
  fiber.has_ended_ = true;
}

void Fiber::resume() {
  if (has_ended_) return;
  entering_fiber = this;
  ::swapcontext(&caller_, &own_);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Fiber::pause() {
  ::swapcontext(&own_, &caller_);
}

}  // namespace ks
