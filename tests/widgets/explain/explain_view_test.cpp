#include "widgets/explain/explain_view.h"

#include <gmock/gmock.h>

#include "tests/support/cause_builder.h"
#include "widgets/view_list.h"

namespace ks::test {
namespace {

TEST(ExplainView, ItTakesTheSlowestRowUntilAnotherIsSelected) {
  Dataset data = traced_comparison({.duration = 1'200'000, .local_bytes = 128});
  add_round_pair(data, {{"Elements", "1024"}}, 0.1);
  add_traced_kernel(data, 2, {.name = "small"});
  add_traced_kernel(data, 3, {.name = "small", .launches = 2});
  Document document;
  document.reset(data);
  ExplainView view(document);
  view.settle();
  EXPECT_THAT(view.findings(), testing::Contains(testing::HasSubstr("Likeliest cause: in scan, spills")));

  document.select({{static_cast<MeasurementId>(3)}});
  view.settle();
  EXPECT_THAT(view.findings(), testing::Contains("Likeliest cause: in small, launches went from 1 to 2."));

  const auto diff = find_view("diff").create(document);
  diff->settle();
  EXPECT_THAT(diff->markdown(), testing::HasSubstr("spills and local arrays went from 0 to 128 B"));
}

TEST(ExplainView, ResultsWithoutKernelsSayWhatItNeeds) {
  Document document;
  document.reset(slower_when_large());
  ExplainView view(document);
  view.settle();
  EXPECT_THAT(view.missing_data(), testing::HasSubstr("needs a GPU run"));
}

}  // namespace
}  // namespace ks::test
