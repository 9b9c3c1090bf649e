// The interface between the runner and a module that was compiled from an nvbench source.
//
// Modules are always compiled against the runner's own copy of this file, so it has no versions. It passes no
// library types, since a project's flags may change their layout. Exceptions do pass through it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ks::nvbench_abi {

enum class AxisKind : std::uint8_t { type, integer, real, text };

/// Is told of each benchmark, then of each of its axes, and after each axis of its values.
class Listener {
 public:
  virtual ~Listener() = default;
  /// `mistake` is empty unless the declaration is wrong.
  virtual void add_benchmark(const char* name, const char* file, int line, const char* mistake) = 0;
  virtual void add_axis(const char* name, AxisKind kind) = 0;
  virtual void add_value(const char* text) = 0;
};

class Timer {
 public:
  virtual ~Timer() = default;
  virtual void start() = 0;
  virtual void stop() = 0;
};

/// The function that a benchmark hands to state.exec().
class Launcher {
 public:
  virtual ~Launcher() = default;
  virtual void launch(Timer& timer) = 0;
};

/// What a benchmark's function has said of itself by the time that it returns.
struct Report {
  double items;
  double bytes;
  const char* note;
  /// Null unless it was skipped.
  const char* skip_reason;
};

/// Sees the module's device allocations.
class Allocator {
 public:
  virtual ~Allocator() = default;
  /// The runner's memory for the next allocation, or null if the module must allocate and then call add().
  virtual void* claim(std::size_t bytes) = 0;
  virtual void add(void* memory, std::size_t bytes) = 0;
  /// False if the module must free the memory itself.
  virtual bool release(void* memory) = 0;
  /// The benchmark holds memory of a kind that the runner cannot provide.
  virtual void add_foreign() = 0;
};

/// The runner's side of one call of a benchmark's function.
class Host {
 public:
  virtual ~Host() = default;
  /// Returns once the runner has made all the launches that it wants.
  virtual void exec(Launcher& launcher, bool synchronizes) = 0;
  virtual void report(const Report& report) = 0;
  virtual Allocator& allocator() = 0;
};

struct Request {
  /// In the order in which the Listener heard of them.
  std::size_t benchmark;
  /// Counts the combinations of types, with the last axis changing fastest.
  std::size_t type_combination;
  /// One for each axis, in order.
  const char* const* values;
  void* stream;
};

/// A module exports one function: Module* ks_get_nvbench_module().
class Module {
 public:
  virtual ~Module() = default;
  virtual void describe(Listener& listener) = 0;
  virtual void run(const Request& request, Host& host) = 0;
  /// Writes one byte on the default stream, by which a trace can tell that stream from others.
  virtual void touch_default_stream(void* memory) = 0;
};

}  // namespace ks::nvbench_abi
