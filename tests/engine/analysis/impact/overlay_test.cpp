#include <gmock/gmock.h>

#include "engine/analysis/impact/impact_findings.h"
#include "engine/analysis/impact/impact_summary.h"
#include "tests/support/results.h"

namespace ks::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void add_offset_pair(Dataset& data, const char* device, const char* benchmark, const char* type,
                     double ratio) {
  for (const auto& [offset, time_s] : {std::pair("I32", 1.0), {"I64", ratio}}) {
    data.measurements.push_back(timed(benchmark, {{"T", type}, {"OffsetT", offset}}, time_s));
    data.measurements.back().device = device;
  }
}

/// Both have scan with I8. Only B has scan with F64, and sort.
Dataset two_overlaid_devices() {
  Dataset data;
  add_offset_pair(data, "A", "scan", "I8", 1.5);
  add_offset_pair(data, "B", "scan", "I8", 1.25);
  add_offset_pair(data, "B", "scan", "F64", 2.25);
  add_offset_pair(data, "B", "sort", "I8", 4);
  return data;
}

std::vector<std::pair<std::string, double>> medians_by_row(const Impact& impact) {
  std::vector<std::pair<std::string, double>> medians;
  medians.reserve(impact.rows.size());
  for (const ImpactRow& row : impact.rows)
    medians.emplace_back(row.benchmark + row.split_value, row.groups.front().box.median);
  return medians;
}

TEST(ImpactOverlay, DevicesStandSideBySideOnWhatTheyHaveInCommon) {
  const Impact impact = analyse_impact(two_overlaid_devices());
  EXPECT_THAT(medians_by_row(impact), ElementsAre(std::pair("scanA", 1.5), std::pair("scanB", 1.25)));
  EXPECT_THAT(impact_caption(impact), HasSubstr("leaves out 2 ratios, and all of sort."));
  EXPECT_THAT(impact_findings(impact, {}), testing::Contains(HasSubstr("leaves out 2 ratios")));
}

TEST(ImpactOverlay, AllConfigurationsOrOnePooledBoxCanBeAskedFor) {
  const Impact all = analyse_impact(two_overlaid_devices(), {.has_all_configurations = true});
  EXPECT_THAT(medians_by_row(all),
              ElementsAre(std::pair("scanA", 1.5), std::pair("scanB", 1.75), std::pair("sortB", 4)));
  EXPECT_THAT(impact_caption(all), HasSubstr("The devices hold different configurations."));
  EXPECT_THAT(medians_by_row(analyse_impact(two_overlaid_devices(), {.split = "none"})),
              ElementsAre(std::pair("scan", 1.5), std::pair("sort", 4)));
}

TEST(ImpactOverlay, WithNothingInCommonNothingIsLostAndTheCaptionSaysSo) {
  Dataset data;
  add_offset_pair(data, "A", "scan", "I8", 1.5);
  add_offset_pair(data, "B", "scan", "F64", 2);
  const Impact impact = analyse_impact(data);
  EXPECT_EQ(impact.point_count(), 2U);
  EXPECT_THAT(impact_caption(impact), HasSubstr("no configuration in common"));
}

TEST(ImpactOverlay, AFilterThatLeavesOneDeviceLeavesAllItsResults) {
  for (const char* split : {"", "Device"})
    EXPECT_EQ(analyse_impact(two_overlaid_devices(), {.split = split}, Filter("Device=B")).point_count(), 3U);
}

TEST(ImpactOverlay, AWrongResultOutsideTheCommonConfigurationsIsStillMarked) {
  Dataset data = two_overlaid_devices();
  data.measurements[5].outcome = Outcome::wrong;
  EXPECT_EQ(analyse_impact(data).rows.at(1).groups.front().failures, 1U);
}

TEST(ImpactWorstRows, AreThoseWithAWrongResultAndThenTheSlowest) {
  Dataset data;
  for (const auto& [name, ratio] : {std::pair("a", 1.5), {"b", 0.25}, {"c", 3.0}, {"d", 1.0}})
    add_offset_pair(data, "A", name, "I8", ratio);
  add_offset_pair(data, "A", "d", "F64", 1);
  data.measurements.back().outcome = Outcome::wrong;
  Impact impact = analyse_impact(data);
  keep_worst_rows(impact, 3);
  EXPECT_THAT(medians_by_row(impact), ElementsAre(std::pair("d", 1), std::pair("c", 3), std::pair("a", 1.5)));
  EXPECT_THAT(impact_caption(impact), HasSubstr("The worst 3 of 4 rows"));
}

}  // namespace
}  // namespace ks::test
