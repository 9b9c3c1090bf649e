#include "app/window/run/sweep_summary.h"

#include <exception>
#include <utility>

#include "app/models/sweep_size.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/restyle.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

std::function<std::string(const std::stop_token&)> sweep_counting(
    const std::function<RunRequest()>& read_form) {
  try {
    return [request = read_form()](const std::stop_token&) { return describe_sweep(request); };
  } catch (const std::exception&) {
    return [error = std::current_exception()](const std::stop_token&) -> std::string {
      std::rethrow_exception(error);
    };
  }
}

}  // namespace

SweepSummary::SweepSummary(std::function<RunRequest()> read_form)
    : job_(
          *this, [read = std::move(read_form)] { return sweep_counting(read); },
          [this](const std::string& text) { show_text(to_qt(text), false); }) {
  setObjectName("sweep_summary");
  setTextFormat(Qt::PlainText);
  setWordWrap(true);
  connect(&job_, &BackgroundJob::failed, this, [this](const QString& problem) { show_text(problem, true); });
  follow_theme(this, [this] { recolor(); });
}

void SweepSummary::show_text(const QString& text, bool is_problem) {
  constexpr qsizetype longest = 240;
  setText(text.size() > longest ? text.left(longest) + "…" : text);
  is_problem_ = is_problem;
  recolor();
}

void SweepSummary::recolor() {
  QPalette colors;
  colors.setColor(QPalette::WindowText, is_problem_ ? theme().bad : theme().text);
  setPalette(colors);
}

}  // namespace ks
