#include "app/window/run/run_notices.h"

#include <algorithm>
#include <utility>

#include "app/models/summary_text.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/jobs/runner_install.h"
#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

/// "2 gave a wrong result, 4 did not compile", or nothing.
std::string describe_failures(const Dataset& data) {
  std::vector<std::string> parts;
  for (const auto& [outcome, words] :
       {std::pair(Outcome::wrong, " gave a wrong result"),
        std::pair(Outcome::not_compiled, " did not compile"), std::pair(Outcome::crashed, " crashed")}) {
    const auto count = std::ranges::count(data.measurements, outcome, &Measurement::outcome);
    if (count > 0) parts.push_back(format_count(count) + words);
  }
  return join(parts, ", ");
}

}  // namespace

RunNotices::RunNotices(Session& session, RunMonitor& monitor, RunLauncher& launcher, NoticeArea& notices)
    : session_(session), monitor_(monitor), launcher_(launcher), notices_(notices) {
  connect(&session.document(), &Document::replaced, this, [this] {
    clear();
    offer_resume();
  });
  connect(&monitor, &RunMonitor::started, this, &RunNotices::clear);
  connect(&monitor, &RunMonitor::identical_found, this, &RunNotices::say_identical);
  connect(&monitor, &RunMonitor::ended, this, &RunNotices::say_ending);
}

void RunNotices::clear() {
  has_said_identical_ = false;
  for (const char* topic : {"identical", "resume", "failures", "no_runner"}) notices_.dismiss(topic);
  notices_.dismiss_error();
}

void RunNotices::say_identical(std::size_t count) {
  const QString text =
      "Ref and Cmp have identical device code in " + to_qt(count_of(count, "configuration")) + ".";
  if (std::exchange(has_said_identical_, true)) {
    notices_.reword("identical", text);
    return;
  }
  // Identical sides are the whole point of an A/A run.
  const RunRequest& request = launcher_.request();
  if (request.is_a_against_a()) return;
  Notice notice{.topic = "identical", .text = text};
  if (launcher_.is_from_panel() && !request.only_changed) {
    notice.buttons = {
        {"Measure only what changed", "only_changed", [this] { launcher_.measure_only_changed(); }}};
  }
  notices_.post(notice);
}

void RunNotices::say_ending(const RunEnding& ending) {
  if (ending.error) notices_.post_error(ending.error->what());
  for (const std::string& via : launcher_.request().via) {
    if (!ending.error || !std::string_view(ending.error->what()).ends_with(runner_install_offer(via)))
      continue;
    notices_.post({"no_runner",
                   Notice::Tone::info,
                   "KernelScope can put its runner into your home folder there.",
                   {{"Put It There and Run", "install_runner",
                     [this, via] { launcher_.install_runner_and_measure(via); }}}});
  }
  // A run in stages expects some builds to fail, and its own view names them.
  if (const std::string failures = describe_failures(session_.data());
      !failures.empty() && session_.data().stages.empty()) {
    notices_.post({"failures",
                   Notice::Tone::warning,
                   to_qt("Of the measurements, " + failures + ". The table gives each reason."),
                   {{"Show the log", "show_log", [this] { emit log_requested(); }}}});
  }
  if (ending.was_stopped || ending.error) offer_resume();
}

void RunNotices::offer_resume() {
  const Dataset& data = session_.data();
  if (data.is_complete() || data.run_request.empty() || monitor_.is_running()) return;
  notices_.post({"resume",
                 Notice::Tone::info,
                 "This run was interrupted, and lacks " +
                     to_qt(count_of(data.pending.value_or(0), "measurement")) + ".",
                 {{"Resume…", "resume", [this] { launcher_.resume(); }}}});
}

}  // namespace ks
