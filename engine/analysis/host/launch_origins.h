// The call and the operator behind each dispatch.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/dataset.h"

namespace ks {

/// What stands for the operator of a kernel that has none.
inline constexpr std::string_view unknown_operator = "(no operator)";

/// A dispatch's operator is the innermost one around its launch call. Where there is none, the innermost
/// range of that thread stands in for it, unless it marks a step.
class LaunchOrigins {
 public:
  LaunchOrigins() = default;
  explicit LaunchOrigins(const Dataset& data);

  HostEventId call_of(std::size_t row) const { return row < calls_.size() ? calls_[row] : HostEventId::none; }
  /// A position in operators(); 0 where it is unknown.
  std::uint32_t operator_of(std::size_t row) const { return row < operators_.size() ? operators_[row] : 0; }
  /// The first is unknown_operator.
  const std::vector<std::string>& operators() const { return names_.values(); }
  /// Its operator and those around that, from the inside. They refer to this object or to the data.
  std::vector<std::string_view> operator_chain(const Dataset& data, std::size_t row) const;

 private:
  void take_ranges(const Dataset& data);

  std::vector<HostEventId> calls_;
  std::vector<std::uint32_t> operators_;
  Interner<std::uint32_t, std::string, std::string_view> names_;
};

/// "launched by cudaLaunchKernel in aten::mm". Empty where the call is unknown.
std::string describe_origin(const Dataset& data, const LaunchOrigins& origins, std::size_t row);
/// The first dispatch that a call launched, or a call within an operator.
std::optional<std::size_t> first_launch_of(const HostEvents& host, HostEventId event);

/// Drops the numbers that PyTorch's emit_nvtx() adds: "aten::mm, seq = 3, op_id = 7" gives "aten::mm".
std::string_view without_sequence_numbers(std::string_view range);

}  // namespace ks
