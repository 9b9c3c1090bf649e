#include "engine/jobs/run_job.h"

#include <functional>
#include <thread>

#include "engine/jobs/outbox.h"
#include "engine/jobs/record/record.h"
#include "engine/jobs/sweep/run_sweep.h"

namespace ks {

struct RunJob::State {
  using Work = std::function<void(Outbox&, const std::stop_token&)>;

  explicit State(Work work)
      : thread([this, work = std::move(work)](const std::stop_token& stop) {
          outbox.finish(attempt(work, stop));
        }) {}

  std::optional<Error> attempt(const Work& work, const std::stop_token& stop) {
    try {
      work(outbox, stop);
      return std::nullopt;
    } catch (const Cancelled&) {
      return std::nullopt;
    } catch (const Error& error) {
      return error;
    } catch (const std::exception& error) {
      return Error(ErrorKind::failed, error.what());
    }
  }

  Outbox outbox;
  std::jthread thread;
};

RunJob RunJob::measure(RunRequest request, std::filesystem::path output) {
  return RunJob(
      std::make_unique<State>(std::bind_front(run_new_sweep, std::move(request), std::move(output))));
}

RunJob RunJob::resume(std::filesystem::path file) {
  return resume_against(std::move(file), {});
}

RunJob RunJob::resume_against(std::filesystem::path file, BuildLabel baseline) {
  return RunJob(std::make_unique<State>(std::bind_front(resume_sweep, std::move(file), std::move(baseline))));
}

RunJob RunJob::refine(std::filesystem::path file) {
  return RunJob(std::make_unique<State>(std::bind_front(refine_sweep, std::move(file))));
}

RunJob RunJob::record(std::vector<std::string> command, std::filesystem::path output, RecordScope scope,
                      CounterUse counters) {
  return RunJob(std::make_unique<State>(
      std::bind_front(record_program, std::move(command), std::move(output), scope, counters)));
}

RunJob::RunJob(std::unique_ptr<State> state) : state_(std::move(state)) {}
RunJob::RunJob(RunJob&&) noexcept = default;
RunJob& RunJob::operator=(RunJob&&) noexcept = default;
RunJob::~RunJob() = default;

void RunJob::stop() {
  state_->thread.request_stop();
}

void RunJob::choose_baseline(BuildLabel build) {
  state_->outbox.choose_baseline(std::move(build));
}

RunUpdate RunJob::take() {
  return state_->outbox.take();
}

}  // namespace ks
