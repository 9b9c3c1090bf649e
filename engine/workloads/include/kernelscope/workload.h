// The one header that a workload includes. docs/workloads.md is the guide.
//
// A workload is a function named `workload`, a template over its `type` and `flag` axes. It does no device
// work itself: it declares buffers, and says how to fill them, what to time and how to check the result.
#pragma once

#include <kernelscope/abi.h>
#include <kernelscope/loops.h>
#include <kernelscope/platform.h>
#include <kernelscope/types.h>

#include <cstdlib>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace ks {

/// Ends a configuration without a time. Thrown by the functions below.
struct Refusal {
  ks_status status;
  std::string reason;
};

/// This configuration makes no sense, or this back end does not offer it.
[[noreturn]] inline void skip(std::string reason) {
  throw Refusal{KS_SKIPPED, std::move(reason)};
}
/// The library does not accept this offset type.
[[noreturn]] inline void refuse(std::string reason) {
  throw Refusal{KS_REFUSED, std::move(reason)};
}
/// The library would run another offset type in this one's place.
[[noreturn]] inline void converted(std::string reason) {
  throw Refusal{KS_CONVERTED, std::move(reason)};
}
/// For a check: the output is wrong.
[[noreturn]] inline void wrong(std::string reason) {
  throw Refusal{KS_WRONG, std::move(reason)};
}

/// For a check: `holds(i)` must be true for each i below `count`.
template <class Predicate>
void expect_all(Stream stream, std::int64_t count, const std::string& what, Predicate holds);

/// Device memory that the runner owns and moves between samples: ask for data() inside each step.
template <class T>
class Buffer {
 public:
  Buffer(const std::vector<void*>& addresses, std::size_t slot, std::int64_t size)
      : addresses_(&addresses), slot_(slot), size_(size) {}

  T* data() const { return static_cast<T*>((*addresses_)[slot_]); }
  std::int64_t size() const { return size_; }

 private:
  const std::vector<void*>* addresses_;
  std::size_t slot_;
  std::int64_t size_;
};

namespace detail {

struct Module;

/// Sets one group of neighbouring items. Inputs are made before every sample, and on a GPU narrow items
/// reach the memory's bandwidth only when a thread stores 16 bytes of them at once.
template <class T, class Value>
struct Assign {
  static constexpr int width = !KS_HOST && 16 % sizeof(T) == 0 ? 16 / sizeof(T) : 1;

  T* out;
  std::int64_t size;
  Value value;

  std::int64_t groups() const { return (size + width - 1) / width; }

  KS_HOST_DEVICE void operator()(std::int64_t group) const {
    const std::int64_t first = group * width;
#if !KS_HOST
    if constexpr (width > 1) {
      if (first + width <= size) {
        // With | in place of +, nvcc sees the work that neighbouring items share, and does it once.
        T items[width];
        KS_UNROLL
        for (int i = 0; i < width; ++i) items[i] = static_cast<T>(value(first | i));
        uint4 vector;
        memcpy(&vector, items, sizeof vector);
        reinterpret_cast<uint4*>(out)[group] = vector;
        return;
      }
    }
#pragma unroll 1
#endif
    for (std::int64_t i = first; i < first + width && i < size; ++i) out[i] = static_cast<T>(value(i));
  }
};

template <class T, class Value>
struct Equals {
  const T* out;
  Value value;
  KS_HOST_DEVICE bool operator()(std::int64_t i) const { return out[i] == static_cast<T>(value(i)); }
};

template <class Predicate>
struct Not {
  Predicate holds;
  KS_HOST_DEVICE bool operator()(std::int64_t i) const { return !holds(i); }
};

}  // namespace detail

template <class Predicate>
void expect_all(Stream stream, std::int64_t count, const std::string& what, Predicate holds) {
  const std::int64_t first = find_first(stream, count, detail::Not<Predicate>{holds});
  if (first >= 0) wrong(what + " differs from the reference, first at item " + std::to_string(first));
}

/// One configuration. It outlives the steps, so they may capture it by reference.
class State {
 public:
  using Step = std::function<void(Stream)>;

  explicit State(const ks_setup& setup) : stream_(static_cast<Stream>(setup.stream)), seed_(setup.seed) {
    for (std::uint32_t i = 0; i < setup.axis_count; ++i)
      axes_.emplace_back(setup.axis_names[i], setup.axis_values[i]);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  const std::string& text(const char* axis) const {
    for (const auto& entry : axes_) {
      if (entry.first == axis) return entry.second;
    }
    throw std::runtime_error(std::string("the workload has no @axis line for ") + axis);
  }
  std::int64_t integer(const char* axis) const { return std::stoll(text(axis)); }
  double real(const char* axis) const { return std::stod(text(axis)); }
  /// An item count. One that `Offset` cannot hold ends the configuration as "does not fit the type".
  template <class Offset = std::int64_t>
  std::int64_t count(const char* axis) const {
    const std::int64_t value = integer(axis);
    if (value < 0) skip(std::string(axis) + " is negative");
    const auto limit = static_cast<std::uint64_t>(std::numeric_limits<Offset>::max());
    if (static_cast<std::uint64_t>(value) > limit) {
      throw Refusal{KS_DOES_NOT_FIT,
                    text(axis) + " is more than the type's largest value, " + std::to_string(limit)};
    }
    return value;
  }
  std::uint64_t seed() const { return seed_; }
  Stream stream() const { return stream_; }

  /// Memory for output or temporary storage. It holds rubbish before each launch.
  template <class T>
  Buffer<T> buffer(std::int64_t size) {
    if (size < 0 || static_cast<std::uint64_t>(size) > (std::uint64_t{1} << 56U) / sizeof(T)) {
      skip("a buffer of " + std::to_string(size) + " items is too large for any device");
    }
    buffer_bytes_.push_back(size * sizeof(T));
    addresses_.push_back(nullptr);
    return Buffer<T>(addresses_, addresses_.size() - 1, size);
  }
  /// A buffer whose item i is set to value(i) before each launch, so a launch may overwrite it.
  template <class T, class Value>
  Buffer<T> input(std::int64_t size, Value value) {
    const Buffer<T> items = buffer<T>(size);
    fill([=](Stream stream) {
      const detail::Assign<T, Value> assign{items.data(), size, value};
      for_each(stream, assign.groups(), assign);
    });
    return items;
  }
  /// Adds untimed work to do before each launch.
  void fill(Step step) { fills_.push_back(std::move(step)); }

  /// The work to time.
  void launch(Step step) { launch_ = std::move(step); }
  /// Says that the launch waits for the device, which saves the runner from finding out.
  void synchronizes() { synchronizes_ = true; }

  /// Adds a check, run once after a launch. It calls wrong() or expect_all().
  void check(Step step) { checks_.push_back(std::move(step)); }
  /// Checks that item i of the buffer equals value(i).
  template <class T, class Value>
  void expect(Buffer<T> output, Value value) {
    check([=](Stream stream) {
      expect_all(stream, output.size(), "the output", detail::Equals<T, Value>{output.data(), value});
    });
  }

  /// The work in one launch. Where it depends on the result, a check may set it.
  void set_items(double items) { items_ = items; }
  void set_bytes(double bytes) { bytes_ = bytes; }
  void set_flops(double flops) { flops_ = flops; }
  /// Something that a reader of this result should know.
  void set_note(std::string note) { note_ = std::move(note); }
  /// Says why the launch is not what users of the library get. The row is timed, but passes no gate.
  void set_stand_in(std::string reason) { stand_in_ = std::move(reason); }

 private:
  friend struct detail::Module;

  Stream stream_;
  std::uint64_t seed_;
  std::vector<std::pair<std::string, std::string>> axes_;
  std::vector<std::uint64_t> buffer_bytes_;
  std::vector<void*> addresses_;
  std::vector<Step> fills_;
  Step launch_;
  std::vector<Step> checks_;
  bool synchronizes_ = false;
  double items_ = 0;
  double bytes_ = 0;
  double flops_ = 0;
  std::string note_;
  std::string stand_in_;
  std::string message_;
};

}  // namespace ks
