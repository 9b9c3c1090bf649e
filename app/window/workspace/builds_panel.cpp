#include "app/window/workspace/builds_panel.h"

#include <QFontDatabase>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <algorithm>
#include <utility>

#include "engine/analysis/tables/build_listing.h"
#include "widgets/controls/qt_text.h"
#include "widgets/tables/table_view.h"

namespace ks {

BuildsPanel::BuildsPanel(QWidget* parent)
    : QSplitter(parent), table_(new TableView), patch_(new QPlainTextEdit) {
  table_->setObjectName("builds");
  table_->setFrameShape(QFrame::NoFrame);
  table_->horizontalHeader()->setStretchLastSection(true);
  patch_->setObjectName("build_patch");
  patch_->setAccessibleName("Patch of the edited file");
  patch_->setPlaceholderText("Select an edited file to see its patch.");
  patch_->setReadOnly(true);
  patch_->setFrameShape(QFrame::NoFrame);
  patch_->setLineWrapMode(QPlainTextEdit::NoWrap);
  patch_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  addWidget(table_);
  addWidget(patch_);
  setChildrenCollapsible(false);
  setSizes({5000, 5000});
  connect(table_, &TableView::rows_selected, this, [this](const std::vector<std::size_t>& rows) {
    if (!rows.empty()) show_patch(rows.front());
  });
}

void BuildsPanel::show_builds(const std::vector<Build>& builds) {
  if (builds == builds_) return;
  builds_ = builds;
  BuildListing listing = list_builds(builds);
  patches_ = std::move(listing.patches);
  table_->set_table(std::move(listing.table));
  const auto edited =
      std::ranges::find_if_not(patches_, [](const std::string& patch) { return patch.empty(); });
  const std::size_t row = edited - patches_.begin();
  patch_->setVisible(edited != patches_.end());
  if (edited != patches_.end()) table_->select_rows({row});
  show_patch(row);
}

void BuildsPanel::show_patch(std::size_t row) {
  patch_->setPlainText(row < patches_.size() ? to_qt(patches_[row]) : QString());
}

}  // namespace ks
