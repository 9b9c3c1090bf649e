#include "app/window/workspace/details_tabs.h"

#include <QFontDatabase>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QTime>
#include <utility>

#include "app/window/workspace/builds_panel.h"
#include "app/window/workspace/results_table.h"
#include "app/window/workspace/warnings_panel.h"
#include "engine/base/units.h"
#include "widgets/controls/qt_text.h"
#include "widgets/tables/table_view.h"

namespace ks {
namespace {

constexpr int log_lines_kept = 20'000;
constexpr qsizetype longest_logged_notice = 50'000;

std::vector<Fact> facts_about(const Dataset& data) {
  std::vector<Fact> facts;
  if (!data.format.empty()) facts.push_back({"Format", data.format});
  for (const Device& device : data.devices) {
    std::string text = device.name;
    if (device.peak_bytes_per_s) text += ", peak " + format_scaled(*device.peak_bytes_per_s, "B/s");
    if (device.copy_bytes_per_s) text += ", measured copy " + format_scaled(*device.copy_bytes_per_s, "B/s");
    if (device.peak_flops_per_s) text += ", FP32 peak " + format_scaled(*device.peak_flops_per_s, "FLOP/s");
    facts.push_back({"Device", text});
  }
  facts.insert(facts.end(), data.provenance.begin(), data.provenance.end());
  return facts;
}

QString counted_title(const char* title, std::size_t count) {
  return count == 0 ? title : title + to_qt(" (" + format_count(count) + ")");
}

}  // namespace

DetailsTabs::DetailsTabs(Session& session, QWidget* parent)
    : QTabWidget(parent),
      session_(session),
      results_(new ResultsTable(session.document())),
      warnings_(new WarningsPanel(session)),
      provenance_(new TableView),
      builds_(new BuildsPanel),
      log_(new QPlainTextEdit) {
  setObjectName("details");
  setAccessibleName("Details");
  setDocumentMode(true);
  provenance_->setObjectName("provenance");
  provenance_->setAccessibleName("Provenance");
  provenance_->setFrameShape(QFrame::NoFrame);
  provenance_->horizontalHeader()->setStretchLastSection(true);
  log_->setObjectName("log");
  log_->setAccessibleName("Log of the run");
  log_->setPlaceholderText("Compiler messages and other notices of a run appear here.");
  log_->setReadOnly(true);
  log_->setFrameShape(QFrame::NoFrame);
  log_->setMaximumBlockCount(log_lines_kept);
  log_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  addTab(results_, "Results");
  addTab(warnings_, "Warnings");
  addTab(provenance_, "Provenance");
  addTab(builds_, "Builds");
  addTab(log_, "Log");
  setTabVisible(static_cast<int>(Page::builds), false);

  connect(&session.document(), &Document::replaced, this, [this] {
    log_->clear();
    notice_count_ = 0;
    take_data();
  });
  connect(&session.document(), &Document::appended, this, &DetailsTabs::take_data);
  connect(&results_->results(), &ResultsModel::rows_changed, this, &DetailsTabs::update_titles);
}

void DetailsTabs::log(const QString& notice) {
  const QString cut = notice.size() > longest_logged_notice ? "\n[cut short]" : "";
  log_->appendPlainText(QTime::currentTime().toString("HH:mm:ss  ") + notice.left(longest_logged_notice) +
                        cut);
  ++notice_count_;
  update_titles();
}

void DetailsTabs::take_data() {
  if (auto facts = facts_about(session_.data()); facts != facts_) {
    facts_ = std::move(facts);
    Table table{"Provenance", {{"Fact"}, {"Value"}}, {}};
    for (const auto& [name, value] : facts_) table.rows.push_back({name, value});
    provenance_->set_table(std::move(table));
  }
  const std::vector<Build>& builds = session_.data().builds;
  builds_->show_builds(builds);
  if (constexpr int tab = static_cast<int>(Page::builds); isTabVisible(tab) == builds.empty())
    setTabVisible(tab, !builds.empty());
  update_titles();
}

void DetailsTabs::update_titles() {
  const auto set_title = [this](Page page, const QString& title) {
    if (tabText(static_cast<int>(page)) != title) setTabText(static_cast<int>(page), title);
  };
  const std::size_t total = session_.data().measurements.size();
  const std::size_t shown = results_->results().shown().rows.size();
  const bool is_filtered = total > 0 && !session_.document().filter().empty() && results_->isVisible();
  set_title(Page::results, is_filtered
                               ? to_qt("Results (" + format_count(shown) + " of " + format_count(total) + ")")
                               : counted_title("Results", total));
  set_title(Page::warnings, counted_title("Warnings", session_.data().warnings.size()));
  set_title(Page::log, counted_title("Log", notice_count_));
}

}  // namespace ks
