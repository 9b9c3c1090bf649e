// Runs a workload's CPU version through the module interface, with memory that a test can tamper with.
#pragma once

#include <kernelscope/module.h>

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ks::test {

using AxisTexts = std::vector<std::pair<std::string, std::string>>;

class HostRun {
 public:
  /// Sets the workload up and, if it accepts the axes, fills and launches it.
  HostRun(detail::Module::Variant workload, const AxisTexts& axes);
  HostRun(const HostRun&) = delete;
  HostRun& operator=(const HostRun&) = delete;
  ~HostRun();

  /// The first status other than KS_OK, or the check's. A write past a buffer's end is a KS_FAULT.
  int check();
  ks_description description() const;
  std::string message() const { return description().message; }

  /// Buffers are numbered in the order in which the workload declares them.
  template <class T>
  std::span<T> buffer(std::size_t slot) {
    return {reinterpret_cast<T*>(memory_.at(slot).data()), description().buffer_bytes[slot] / sizeof(T)};
  }

 private:
  void* instance_ = nullptr;
  int status_ = KS_OK;
  std::vector<std::vector<unsigned char>> memory_;
};

}  // namespace ks::test
