#include "engine/jobs/record/dram_feed.h"

#include "engine/model/counter_metrics.h"

namespace ks {

DramFeed::DramFeed(const protocol::SampleDram& request, Outbox& outbox)
    : outbox_(outbox), device_count_(request.device_count), link_(std::in_place, "", RunRequest().timeout_s) {
  link_->send(request);
}

void DramFeed::await_start(const std::stop_token& stop) {
  while (link_ && !stop.stop_requested() && receive(early_, RunnerLink::usual_patience) == 0) {
  }
  if (link_) outbox_.publish({.provenance = {{counter_fact, "DRAM traffic, sampled through CUPTI"}}});
}

void DramFeed::read_into(Dataset& batch) {
  if (!early_.empty()) batch.append(std::exchange(early_, {}));
  receive(batch, {});
}

void DramFeed::finish(Dataset& batch, const std::stop_token& stop) {
  read_into(batch);
  // The next reply may have been decoded already.
  for (std::size_t replies = 0; link_ && replies < 2 && !stop.stop_requested();)
    replies += receive(batch, RunnerLink::usual_patience);
  link_.reset();
}

void DramFeed::give_up(const std::string& reason) {
  if (!link_) return;
  link_.reset();
  outbox_.report_no_counters(reason);
}

std::size_t DramFeed::receive(Dataset& batch, std::chrono::milliseconds patience) {
  std::size_t replies = 0;
  try {
    while (link_) {
      const auto reply = link_->receive(std::exchange(patience, {}));
      if (!reply) break;
      if (const auto* sampled = std::get_if<protocol::DramSampled>(&*reply)) {
        batch.append(sampled->traffic);
        ++replies;
      }
    }
  } catch (const LinkLost& lost) {
    give_up(runner_lost_text("", lost));
  } catch (const Error& error) {
    give_up(error.what());
  }
  return replies;
}

}  // namespace ks
