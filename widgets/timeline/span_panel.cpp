#include "widgets/timeline/span_panel.h"

#include <QVBoxLayout>

#include "engine/analysis/timeline/dispatch_text.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "widgets/controls/elided_label.h"
#include "widgets/controls/qt_text.h"
#include "widgets/timeline/hit_test.h"
#include "widgets/timeline/kernel_table_view.h"

namespace ks {
namespace {

QLabel* new_panel_line(const char* object_name) {
  auto* line = new ElidedLabel;
  line->setObjectName(object_name);
  line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  line->setContentsMargins(8, 0, 8, 0);
  return line;
}

}  // namespace

SpanPanel::SpanPanel(TimelineSource& source, TimelineCanvas& canvas, QWidget& view)
    : source_(source),
      canvas_(canvas),
      headline_(new_panel_line("timeline_headline")),
      dispatch_(new_panel_line("timeline_dispatch")),
      table_(new KernelTableView(kernels_)),
      job_(
          view,
          [this] {
            const Document& document = source_.document();
            // Counting takes time by the row, so a long live run is counted less often.
            job_.set_pause_ms(200 + static_cast<int>(document.data().dispatches.size() / 2000));
            return [data = document.snapshot(),
                    query = KernelQuery{document.filter(), canvas_.span(), grouping_}](
                       const std::stop_token& stop) { return kernel_statistics(*data, query, stop); };
          },
          [this](std::vector<KernelStatistics> kernels) {
            // Work from before the data or the filter changed may end during the wait.
            if (!waits_for_index_) show_kernels(std::move(kernels));
          }) {
  table_->setObjectName("timeline_kernels");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 2, 0, 0);
  column->setSpacing(3);
  column->addWidget(dispatch_);
  column->addWidget(headline_);
  column->addWidget(table_, 1);

  Document& document = source.document();
  connect(&document, &Document::filter_changed, this, &SpanPanel::request_after_index);
  connect(&document, &Document::appended, &job_, &BackgroundJob::request_throttled);
  connect(&document, &Document::selection_changed, this, &SpanPanel::show_selected_dispatch);
  connect(&canvas, &TimelineCanvas::span_changed, &job_, &BackgroundJob::request);
  connect(&canvas, &TimelineCanvas::span_changed, this, &SpanPanel::explain_span);
  connect(&source, &TimelineSource::cleared, this, [this] {
    show_kernels({});
    headline_->clear();
    request_after_index();
  });
  connect(&source, &TimelineSource::changed, this, [this] {
    if (waits_for_index_) request_after_index();
  });
  connect(&job_, &BackgroundJob::failed, headline_, &QLabel::setText);
  connect(table_, &TableView::rows_selected, this, &SpanPanel::go_to_longest);
  show_selected_dispatch();
  request_after_index();
}

/// Counting beside the index would take a core from it, and delay the first frame.
void SpanPanel::request_after_index() {
  waits_for_index_ = source_.is_building();
  if (!waits_for_index_) job_.request();
}

void SpanPanel::set_grouping(KernelGrouping grouping) {
  grouping_ = grouping;
  job_.request();
}

TimeSpan SpanPanel::span() const {
  return canvas_.span().value_or(source_.index().extent());
}

std::vector<DeviceUse> SpanPanel::devices() const {
  return device_use(source_.index(), source_.document().data().dispatches, span());
}

std::string SpanPanel::headline() const {
  return (canvas_.span() ? "Selected span: " : "") + span_headline(kernels_, devices(), span());
}

std::vector<Table> SpanPanel::tables() const {
  return {kernel_table(kernels_, grouping_),
          device_use_table(devices(), span(), source_.index().extent().begin)};
}

std::vector<std::string> SpanPanel::findings() const {
  auto findings = timeline_findings(kernels_, devices(), span(), source_.index().extent().begin);
  if (canvas_.span()) findings.front().insert(0, "Selected span: ");
  if (!gap_cause_.empty()) findings.push_back(gap_cause_);
  return findings;
}

void SpanPanel::show_kernels(std::vector<KernelStatistics> kernels) {
  kernels_ = std::move(kernels);
  headline_->setText(to_qt(headline()));
  Table table = kernel_table(kernels_, grouping_);
  table.columns.insert(table.columns.begin(), Column{});
  for (auto& row : table.rows) row.insert(row.begin(), grouping_ == KernelGrouping::host_operator ? "" : "■");
  table_->set_table(std::move(table),
                    [this](std::size_t row, std::size_t column) { return cell_style(row, column); });
  table_->fit_names();
}

TableView::CellStyle SpanPanel::cell_style(std::size_t row, std::size_t column) const {
  if (column > 1 || row >= kernels_.size()) return {};
  if (column == 1) return {{}, [name = kernels_[row].name] { return name; }};
  const Scene scene = canvas_.scene();
  return {NameStyles::colors().at(
              scene.styles.color_index(scene.table(), scene.table()[kernels_[row].longest_row].name)),
          {}};
}

void SpanPanel::explain_span() {
  const Dataset& data = source_.document().data();
  gap_cause_.clear();
  if (auto gap = canvas_.span() ? gap_spanning(source_.index(), data.dispatches, span()) : std::nullopt) {
    find_host_work(data, {&*gap, 1});
    gap_cause_ = "Idle for " + format_nanoseconds(gap->span.length()) + "; " +
                 describe_cause(data.dispatches, *gap) + ".";
  }
  show_selected_dispatch();
}

void SpanPanel::show_selected_dispatch() {
  const Document& document = source_.document();
  const auto row = document.selection().dispatch;
  if (!row) {
    dispatch_->setText(!gap_cause_.empty() ? to_qt(printable(gap_cause_))
                                           : "Click a dispatch for its details. Shift+drag, or drag on the "
                                             "ruler, for the statistics of a span.");
    dispatch_->setToolTip({});
  } else {
    const DispatchTable& table = document.data().dispatches;
    const auto facts = dispatch_facts(canvas_.scene(), *row);
    dispatch_->setText(to_qt(printable(short_name_of(table, *row) + " · " + join(facts, " · "))));
    dispatch_->setToolTip(plain_tooltip(join(facts, "\n") + "\n\n" + whole_name_of(table, *row)));
  }
  dispatch_->setForegroundRole(row || !gap_cause_.empty() ? QPalette::WindowText : QPalette::PlaceholderText);
}

void SpanPanel::go_to_longest(const std::vector<std::size_t>& rows) {
  if (rows.size() != 1) return;
  const std::size_t longest = kernels_[rows[0]].longest_row;
  canvas_.select_row(longest);
  canvas_.reveal(longest);
}

}  // namespace ks
