#include <gmock/gmock.h>

#include "engine/runner/dram_sampling.h"
#include "tests/support/cause_builder.h"

namespace ks::test {
namespace {

/// Once it is jammed, it fails until it is released.
class JammingSampler final : public DramSampler {
 public:
  explicit JammingSampler(int& jams) : jams_(jams) {}

  void start(std::int64_t /*interval_ns*/) override {}
  void stop() override {}
  void release() override { jams_ = std::max(jams_ - 1, 0); }
  Taken take() override {
    if (jams_ > 0) throw std::runtime_error("jammed");
    return {{{0, 10, 1}}};
  }

 private:
  int& jams_;
};

class DramProbeTest : public testing::Test {
 protected:
  /// What the provenance says of one measurement, or else whether it was sampled.
  std::string measure(bool do_times_agree = true) {
    probe_.start(1e-3);
    probe_.stop();
    Dataset results{.dispatches = traced_comparison({}).dispatches};
    if (!probe_.take().empty() && do_times_agree) results.tracks.emplace_back();
    probe_.review(results);
    if (results.provenance.empty()) return results.tracks.empty() ? "nothing" : "sampled";
    return results.provenance[0].name + ": " + results.provenance[0].value;
  }

  int jams_ = 0;
  DramProbe probe_{std::make_unique<JammingSampler>(jams_)};
};

TEST_F(DramProbeTest, AFailureIsNamedAndSamplingGoesOn) {
  for (int turn = 0; turn < 4; ++turn) {
    jams_ = 1;
    EXPECT_EQ(measure(), "DRAM sampling was restarted: jammed");
    EXPECT_EQ(measure(), "sampled");
  }
  EXPECT_EQ(measure(false), "DRAM sampling was restarted: no sample fell within the kernels' times");
}

TEST_F(DramProbeTest, ItGivesUpAfterThreeFailuresInARowAndSaysSo) {
  jams_ = 3;
  measure();
  measure();
  EXPECT_EQ(measure(), "DRAM sampling stopped: jammed");
  EXPECT_EQ(measure(), "nothing");
}

}  // namespace
}  // namespace ks::test
