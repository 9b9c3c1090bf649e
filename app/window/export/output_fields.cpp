#include "app/window/export/output_fields.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QScopedValueRollback>
#include <QSpinBox>
#include <array>

#include "app/window/export/chart_fields.h"
#include "engine/base/escape.h"
#include "widgets/controls/qt_text.h"
#include "widgets/view/appearance.h"

namespace ks {
namespace {

struct SizePreset {
  const char* title;
  QSize size;  ///< At 96 to the inch, so that the font's points are those of the slide or the page.
  int font_size;
};

constexpr int fitted_preset = 0;
constexpr std::array<SizePreset, 4> size_presets{{
    {"Fit the chart", {}, usual_font_size},
    {"Slide, 16:9", {1280, 720}, 14},
    {"Paper, page width", {672, 420}, 7},
    {"Paper, one column", {330, 270}, 6},
}};
constexpr int custom_preset = size_presets.size();

}  // namespace

OutputFields::OutputFields(QFormLayout& form, View& view)
    : QObject(&form),
      view_(view),
      preset_(new QComboBox),
      width_(new QSpinBox),
      height_(new QSpinBox),
      font_size_(new QSpinBox),
      theme_(new QComboBox),
      format_(new QComboBox),
      scale_(new QDoubleSpinBox),
      table_(new QComboBox) {
  for (const SizePreset& preset : size_presets) preset_->addItem(preset.title);
  preset_->addItem("Custom");
  for (QSpinBox* side : {width_, height_}) {
    side->setRange(1, 32767);
    side->setSuffix(" px");
  }
  font_size_->setRange(5, 48);
  font_size_->setSuffix(" pt");
  font_size_->setValue(view.document().settings(view.name()).font_size.value_or(usual_font_size));
  theme_->addItems({"Light", "Dark"});
  theme_->setCurrentIndex(theme().kind == ThemeKind::light ? 0 : 1);
  for (const ExportFormatInfo& info : export_formats()) {
    if (offers_format(view, info.format)) format_->addItem(to_qt(info.title), static_cast<int>(info.format));
  }
  scale_->setRange(0.1, 32);
  scale_->setValue(ExportOptions().scale);
  scale_->setSuffix(" ×");
  table_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  for (const Table& table : view.tables()) table_->addItem(to_qt(printable(table.title)));

  add_export_field(form, "Size", "export_preset", preset_);
  add_export_field(form, "Width", "export_width", width_);
  add_export_field(form, "Height", "export_height", height_);
  add_export_field(form, "Font size", "export_font_size", font_size_);
  add_export_field(form, "Theme", "export_theme", theme_);
  add_export_field(form, "Format", "export_format", format_);
  add_export_field(form, "Scale", "export_scale", scale_);
  add_export_field(form, "Table", "export_table", table_);
  show_fitted_size();
  enable_what_applies();
  connect_fields();
}

void OutputFields::connect_fields() {
  connect(preset_, &QComboBox::currentIndexChanged, this, &OutputFields::take_preset);
  for (QSpinBox* side : {width_, height_}) {
    connect(side, &QSpinBox::valueChanged, this, [this] {
      if (is_filling_) return;
      preset_->setCurrentIndex(custom_preset);
      emit changed();
    });
  }
  connect(font_size_, &QSpinBox::valueChanged, this, [this](int size) {
    edit_settings(view_, [&](ViewSettings& settings) {
      settings.font_size = size == usual_font_size ? std::nullopt : std::optional(size);
    });
  });
  connect(format_, &QComboBox::currentIndexChanged, this, &OutputFields::enable_what_applies);
  for (QComboBox* box : {preset_, theme_, format_})
    connect(box, &QComboBox::currentIndexChanged, this, &OutputFields::changed);
}

void OutputFields::take_preset() {
  if (preset_->currentIndex() == custom_preset) return;
  const SizePreset& preset = size_presets.at(preset_->currentIndex());
  const QScopedValueRollback filling(is_filling_, true);
  font_size_->setValue(preset.font_size);
  if (!preset.size.isValid()) return;
  width_->setValue(preset.size.width());
  height_->setValue(preset.size.height());
}

void OutputFields::show_fitted_size() {
  if (preset_->currentIndex() != fitted_preset) return;
  const QScopedValueRollback filling(is_filling_, true);
  const QSize size = view_.picture_size();
  if (width_->value() != size.width()) width_->setValue(size.width());
  if (height_->value() != size.height()) height_->setValue(size.height());
}

void OutputFields::enable_what_applies() {
  for (QWidget* field : std::initializer_list<QWidget*>{preset_, width_, height_, font_size_, theme_})
    field->setEnabled(is_picture());
  scale_->setEnabled(format() == ExportFormat::png);
  table_->setEnabled(format() == ExportFormat::csv);
}

ExportFormat OutputFields::format() const {
  return static_cast<ExportFormat>(format_->currentData().toInt());
}

bool OutputFields::is_picture() const {
  return format() == ExportFormat::png || format() == ExportFormat::svg || format() == ExportFormat::pdf;
}

ExportOptions OutputFields::options() const {
  const bool is_fitted = preset_->currentIndex() == fitted_preset;
  return {.size = is_fitted ? std::nullopt : std::optional(QSize(width_->value(), height_->value())),
          .scale = scale_->value(),
          .theme = theme_->currentIndex() == 0 ? ThemeKind::light : ThemeKind::dark,
          .table = static_cast<std::size_t>(std::max(table_->currentIndex(), 0))};
}

}  // namespace ks
