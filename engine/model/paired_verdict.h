// The verdict on times measured in paired rounds. The runner stops by it, and `compare` reports it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace ks {

enum class Verdict : std::uint8_t { faster, slower, same, unsure };

std::string_view to_string(Verdict verdict);

/// The smallest difference that counts as a change: whichever of the two is larger.
struct Margin {
  double relative = 0.01;
  double absolute_s = 0.5e-6;

  double fraction_at(double ref_s) const;
  bool operator==(const Margin&) const = default;
};

/// The chance that the interval ever misses the true median change, however often one looks.
inline constexpr double paired_error_rate = 0.01;

/// With fewer rounds than this, no interval can keep that promise.
inline constexpr std::size_t fewest_deciding_rounds = 9;
/// The same where that many comparisons share the error rate.
std::size_t fewest_rounds_for(std::size_t comparisons);

/// A round is one ABBA pass at first, and then two. A place in the pass can cost a short kernel a tenth of
/// its time, whichever side has it. The ratios of single passes are then bimodal, with no sharp
/// median, whereas half of the double rounds give each side each place.
inline std::size_t passes_in_round(std::size_t earlier_rounds) {
  return earlier_rounds < 17 ? 1 : 2;
}

struct ChangeEstimate {
  double change = 0;  ///< cmp / ref - 1.
  /// With too few rounds to bound the change, these are -1 and infinity.
  double low = 0;
  double high = 0;
  Verdict verdict = Verdict::unsure;
};

/// `faster` or `slower` where the interval lies wholly outside the margin, `same` where wholly inside.
Verdict verdict_of(double low, double high, double margin);

/// Bounds the median of the rounds' ratios with an anytime-valid interval. Needs one round or more. The error
/// rate holds for all the `comparisons` of a configuration together (Bonferroni).
ChangeEstimate judge_paired(std::span<const double> ref_rounds_s, std::span<const double> cmp_rounds_s,
                            const Margin& margin, std::size_t comparisons = 1);

}  // namespace ks
