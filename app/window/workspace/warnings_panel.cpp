#include "app/window/workspace/warnings_panel.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>
#include <utility>

#include "app/window/common/controls.h"
#include "engine/base/duration.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/tables/table_view.h"

namespace ks {
namespace {

std::string warned_file_name(const Warning& warning) {
  return std::filesystem::path(warning.file).filename().string();
}

QString offset_text(std::optional<Nanoseconds> offset) {
  return offset ? to_qt(fmt::format("{}s", static_cast<double>(*offset) / 1e9)) : QString();
}

std::optional<Nanoseconds> offset_in(const QLineEdit& field) {
  if (field.text().trimmed().isEmpty()) return std::nullopt;
  return parse_duration(field.text().toStdString());
}

}  // namespace

WarningsPanel::WarningsPanel(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), list_(new TableView) {
  list_->setObjectName("warnings");
  list_->setAccessibleName("Warnings");
  list_->setFrameShape(QFrame::NoFrame);
  list_->horizontalHeader()->setStretchLastSection(true);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(list_, 1);
  layout->addWidget(make_options());
  connect(&session.document(), &Document::replaced, this, &WarningsPanel::show_options);
  connect(&session.document(), &Document::replaced, this, &WarningsPanel::show_warnings);
  connect(&session.document(), &Document::appended, this, [this] {
    if (session_.data().warnings.size() != list_->table().rows.size()) show_warnings();
  });
  connect(&session, &Session::changed, this,
          [this] { options_->setVisible(session_.source().can_be_read_again()); });
}

void WarningsPanel::show_warnings() {
  Table table{"Warnings", {{"File"}, {"Line"}, {"Warning"}}, {}};
  for (const Warning& warning : session_.data().warnings) {
    const Cell line =
        warning.line ? Cell(static_cast<double>(*warning.line), std::to_string(*warning.line)) : Cell();
    table.rows.push_back({warned_file_name(warning), line, warning.message});
  }
  list_->set_table(std::move(table));
}

QWidget* WarningsPanel::make_options() {
  unit_ = new QComboBox;
  unit_->setObjectName("time_unit");
  unit_->setAccessibleName("Time unit");
  unit_->setToolTip("The unit of times that a file prints without one");
  unit_->addItem("as assumed");
  for (const auto& [name, seconds] : {std::pair("s", 1.0), {"ms", 1e-3}, {"µs", 1e-6}, {"ns", 1e-9}}) {
    unit_->addItem(name, seconds);
  }
  from_ = line_field("load_from", "Load the trace from", "start");
  to_ = line_field("load_to", "Load the trace up to", "end");
  for (QLineEdit* field : {from_, to_}) {
    field->setToolTip("Counted from the start of the trace, such as 1.5s or 250ms");
    field->setMaximumWidth(90);
    connect(field, &QLineEdit::returnPressed, this, &WarningsPanel::request_reload);
  }
  QPushButton* reload = push_button("Reload", "reload");
  connect(reload, &QPushButton::clicked, this, &WarningsPanel::request_reload);

  options_ = new QWidget;
  options_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* row = new QHBoxLayout(options_);
  row->setContentsMargins(8, 4, 8, 4);
  for (QWidget* part :
       std::initializer_list<QWidget*>{plain_label("Time unit"), unit_, plain_label("  Trace from"), from_,
                                       plain_label("to"), to_, reload}) {
    row->addWidget(part);
  }
  row->addStretch();
  return options_;
}

void WarningsPanel::show_options() {
  const LoadOptions& options = session_.source().options;
  unit_->setCurrentIndex(options.time_unit_s ? std::max(unit_->findData(*options.time_unit_s), 0) : 0);
  from_->setText(offset_text(options.from));
  to_->setText(offset_text(options.to));
}

void WarningsPanel::request_reload() {
  try {
    LoadOptions options = session_.source().options;
    options.from = offset_in(*from_);
    options.to = offset_in(*to_);
    options.time_unit_s.reset();
    if (options.to && options.from > options.to) {
      throw Error(ErrorKind::bad_input, "The time window ends before it begins.");
    }
    if (unit_->currentIndex() > 0) options.time_unit_s = unit_->currentData().toDouble();
    emit reload_requested(options);
  } catch (const Error& error) {
    emit failed(error.what());
  }
}

Notice warnings_notice(const std::vector<Warning>& warnings, const std::function<void()>& show_all) {
  Warning first = warnings.front();
  first.file = warned_file_name(first);
  return {warnings_topic,
          Notice::Tone::warning,
          to_qt(first.text()),
          {{to_qt("Show " + count_of(warnings.size(), "warning")), "show_warnings", show_all}}};
}

}  // namespace ks
