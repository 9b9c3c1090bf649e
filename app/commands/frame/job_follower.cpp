#include "app/commands/frame/job_follower.h"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <thread>

#include "app/commands/frame/terminal.h"
#include "engine/analysis/stages/history.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

std::string progress_line(const RunProgress& progress) {
  std::string line = progress.total > 0 ? fmt::format("{}/{}  ", progress.done, progress.total) : "";
  if (progress.seconds_left) line += fmt::format("{:.0f} s left  ", std::ceil(*progress.seconds_left));
  return line + progress.activity;
}

}  // namespace

void follow_job(RunJob job, const std::function<void(const Dataset&)>& take, const std::stop_token& stop) {
  StatusLine status;
  for (;;) {
    if (stop.stop_requested()) job.stop();
    const RunUpdate update = job.take();
    for (const std::string& notice : update.notices) print_message(notice);
    for (const Dataset& batch : update.batches) take(batch);
    if (update.error) throw Error(*update.error);
    if (update.is_finished) return;
    status.show(progress_line(update.progress));
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void follow_run(RunJob job, Dataset& data, bool is_quiet, const std::stop_token& stop) {
  std::set<StageId> told;
  const auto take = [&](const Dataset& batch) {
    data.append(batch);
    for (const Measurement& result : batch.measurements) {
      if ((!is_quiet && data.stages.empty()) || is_failure(result)) print_result(result);
    }
    for (const auto& [id, stage] : batch.stages) {
      const bool is_attempt = stage.kind == StageKind::attempt;
      const bool is_told = is_attempt ? stage.is_finished || !stage.failure.empty()
                                      : stage.is_finished && stage.kind == StageKind::probe && !is_quiet;
      if (!is_told || !told.insert(id).second) continue;
      for (const std::string& line : stage_outcome(data, id))
        is_attempt&& stage.is_finished ? print_output(printable(line) + "\n") : print_message(line);
    }
  };
  follow_job(std::move(job), take, stop);
}

void print_result(const Measurement& result) {
  const std::string line = fmt::format("{} {}", to_string(result.outcome), configuration_label(result));
  std::vector<std::string> details;
  if (result.time_s) details.push_back(format_seconds(*result.time_s));
  if (result[bandwidth_metric]) details.push_back(format_scaled(*result[bandwidth_metric], "B/s"));
  if (result[utilization_metric]) details.push_back(format_percent(*result[utilization_metric]) + " of peak");
  if (result.time_s && !result.verified) details.emplace_back("not checked");
  if (!result.stand_in.empty()) details.push_back(result.stand_in);
  // A compiler's message is shown whole, and once, as a notice.
  if (!result.note.empty() && result.outcome != Outcome::not_compiled) details.push_back(result.note);
  print_message(details.empty() ? line : fmt::format("{}: {}", line, join(details, ", ")));
}

}  // namespace ks
