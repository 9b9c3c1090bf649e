#include "engine/jobs/sweep/drive_runners.h"

#include <fmt/format.h>

#include <atomic>
#include <thread>

#include "engine/jobs/sweep/runner_driver.h"
#include "engine/jobs/sweep/sweep.h"

namespace ks {
namespace {

std::vector<RunnerPlace> runner_places(const RunRequest& request) {
  std::vector<RunnerPlace> places;
  for (const std::string& via : request.via.empty() ? std::vector<std::string>(1) : request.via) {
    for (const int device : request.devices.empty() ? std::vector{0} : request.devices) {
      places.push_back({via, device, fmt::format("runner {}", places.size() + 1)});
    }
  }
  if (places.size() == 1) places.front().label.clear();
  return places;
}

}  // namespace

SweepEnding drive_runners(const RunRequest& request, Continuation continuation, Outbox& outbox,
                          const std::stop_token& stop, std::unique_ptr<ReadyRunner> ready) {
  Sweep sweep(request, std::move(continuation), outbox);
  const auto places = runner_places(request);
  std::vector<std::optional<Error>> errors(places.size());
  std::atomic<bool> was_guess_wrong = false;
  // A runner that is still connecting or queueing when the others finish is not waited for.
  std::stop_source over;
  const std::stop_callback pass_on(stop, [&] { over.request_stop(); });
  {
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < places.size(); ++i) {
      threads.emplace_back([&, i] {
        try {
          RunnerDriver(sweep, places[i], request, i == 0 ? std::move(ready) : nullptr).run(over.get_token());
        } catch (const protocol::WrongGuess&) {
          was_guess_wrong = true;
        } catch (const Error& error) {
          errors[i] = error;
        } catch (const std::exception& error) {
          errors[i] = Error(ErrorKind::failed, error.what());
        }
        if (!errors[i]) {
          over.request_stop();
        } else if (places.size() > 1) {
          outbox.notice(fmt::format("Going on without {}: {}", places[i].label, errors[i]->what()));
        }
      });
    }
  }
  sweep.conclude();
  if (sweep.is_finished()) return {true, sweep.may_repeat(), sweep.compiled_units()};
  if (stop.stop_requested()) return {};
  if (was_guess_wrong) return drive_runners(request, sweep.remainder(), outbox, stop);
  for (const auto& error : errors) {
    if (error) throw Error(*error);
  }
  return {};
}

}  // namespace ks
