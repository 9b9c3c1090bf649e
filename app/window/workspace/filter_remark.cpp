#include "app/window/workspace/filter_remark.h"

#include "engine/analysis/selection/filter_remarks.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/restyle.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

auto filter_checking(const Document& document) {
  // A snapshot would make a live run copy its data.
  auto data = document.filter().empty() ? nullptr : document.snapshot();
  return [data = std::move(data), filter = document.filter()](const std::stop_token&) {
    return data ? join(filter_remarks(filter, *data), " ") : std::string();
  };
}

}  // namespace

FilterRemark::FilterRemark(Document& document)
    : job_(
          *this, [&document] { return filter_checking(document); },
          [this](const std::string& remarks) { setText(to_qt(printable(remarks))); }) {
  setObjectName("filter_remark");
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  setForegroundRole(QPalette::WindowText);
  setContentsMargins(8, 0, 4, 0);
  follow_theme(this, [this] {
    QPalette colors;
    colors.setColor(QPalette::WindowText, theme().caution);
    setPalette(colors);
  });
  connect(&document, &Document::filter_changed, &job_, &BackgroundJob::request);
  connect(&document, &Document::replaced, &job_, &BackgroundJob::request);
  connect(&document, &Document::appended, &job_, &BackgroundJob::request_throttled);
}

QSize FilterRemark::sizeHint() const {
  return {20 * fontMetrics().averageCharWidth(), fontMetrics().height()};
}

}  // namespace ks
