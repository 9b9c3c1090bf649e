#include "widgets/document/background_job.h"

#include <gmock/gmock.h>

#include <QSignalSpy>
#include <QTest>
#include <QWidget>
#include <atomic>

#include "engine/base/error.h"

namespace ks::test {
namespace {

using testing::ElementsAre;

/// Answers with the question. A negative one fails, and 0 runs until it is stopped.
class BackgroundJobs : public testing::Test {
 protected:
  int answer(int asked, const std::stop_token& stop) {
    ++started;
    while (asked == 0 && !stop.stop_requested()) std::this_thread::yield();
    if (asked < 0) throw Error(ErrorKind::failed, "negative");
    return asked;
  }

  int question = 1;
  std::atomic<int> started = 0;
  std::vector<int> applied;
  QWidget owner;
  BackgroundJob job{owner,
                    [this] {
                      return [this, asked = question](const std::stop_token& stop) {
                        return answer(asked, stop);
                      };
                    },
                    [this](int result) { applied.push_back(result); }};
};

TEST_F(BackgroundJobs, AHiddenWidgetWaitsUntilItIsShown) {
  job.request();
  QTest::qWait(20);
  EXPECT_EQ(started, 0);
  owner.show();
  EXPECT_TRUE(QTest::qWaitFor([&] { return !applied.empty(); }));
}

TEST_F(BackgroundJobs, ANewRequestStopsTheOldOneAndDropsItsResult) {
  owner.show();
  question = 0;
  job.request();
  ASSERT_TRUE(QTest::qWaitFor([&] { return started == 1; }));
  question = 2;
  job.request();
  job.settle();
  QTest::qWait(5);
  EXPECT_THAT(applied, ElementsAre(2));
}

TEST_F(BackgroundJobs, ThrottledRequestsCollapseIntoOneThatSettleDoesNotWaitFor) {
  owner.show();
  job.set_pause_ms(3'600'000);
  job.request();
  job.settle();
  for (question = 2; question < 6; ++question) {
    job.request_throttled();
    QTest::qWait(2);
  }
  EXPECT_EQ(started, 1);
  job.settle();
  EXPECT_THAT(applied, ElementsAre(1, 6));
}

TEST_F(BackgroundJobs, AFailureIsReportedUntilTheNextRequestSucceeds) {
  const QSignalSpy failures(&job, &BackgroundJob::failed);
  question = -1;
  job.request();
  EXPECT_THROW(job.settle(), Error);
  EXPECT_EQ(failures.size(), 1);
  question = 3;
  job.request();
  job.settle();
  EXPECT_THAT(applied, ElementsAre(3));
}

}  // namespace
}  // namespace ks::test
