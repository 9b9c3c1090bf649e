// What is known of single kernels: the code that a build gave them, and their counters in a measurement.
#pragma once

#include <compare>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "engine/model/build.h"
#include "engine/model/metric.h"

namespace ks {

/// Text that never changes, so that copies of a dataset share it.
class SharedText {
 public:
  SharedText() = default;
  explicit SharedText(std::string text) : text_(std::make_shared<const std::string>(std::move(text))) {}

  std::string_view view() const { return text_ ? std::string_view(*text_) : std::string_view(); }
  bool operator==(const SharedText& other) const { return view() == other.view(); }

 private:
  std::shared_ptr<const std::string> text_;
};

struct KernelKey {
  BuildLabel build;
  std::string kernel;        ///< As its dispatches name it.
  std::string architecture;  ///< Such as "sm_90".

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the defaulted comparison.
  auto operator<=>(const KernelKey&) const = default;
};

struct KernelCode {
  /// Of the machine code alone, so kernels with equal digests may still differ in their source lines.
  std::string digest;
  /// Such as registers and spilled bytes.
  Metrics metrics;
  /// A line `//## FILE:LINE` gives the source line of the instructions after it. Empty if unknown.
  SharedText assembly;

  bool operator==(const KernelCode&) const = default;
};

/// By the kernel's name.
using KernelMetrics = std::map<std::string, Metrics>;

}  // namespace ks
