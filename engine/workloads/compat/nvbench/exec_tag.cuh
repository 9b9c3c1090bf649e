// The options of state.exec().
#pragma once

namespace nvbench::exec_tag {

template <bool HasTimer, bool Synchronizes>
struct options {
  template <bool OtherHasTimer, bool OtherSynchronizes>
  constexpr auto operator|(options<OtherHasTimer, OtherSynchronizes>) const {
    return options<(HasTimer || OtherHasTimer), (Synchronizes || OtherSynchronizes)>{};
  }
};

inline constexpr options<false, false> none{};
/// The launcher takes a timer, and starts and stops it itself.
inline constexpr options<true, false> timer{};
/// The launcher waits for the device.
inline constexpr options<false, true> sync{};

// These only leave out code and batch measurements, of which there are none here.
inline constexpr auto no_batch = none;
inline constexpr auto gpu = none;
inline constexpr auto no_gpu = none;

}  // namespace nvbench::exec_tag
