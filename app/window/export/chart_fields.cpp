#include "app/window/export/chart_fields.h"

#include <QColorDialog>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <algorithm>

#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

void add_text_setting(QFormLayout& form, View& view, const QString& label, const char* name,
                      std::string ViewSettings::*setting) {
  auto* field = new QLineEdit(to_qt(view.document().settings(view.name()).*setting));
  field->setPlaceholderText("Automatic");
  add_export_field(form, label, name, field);
  QObject::connect(field, &QLineEdit::textChanged, &view, [&view, setting](const QString& text) {
    edit_settings(view, [&](ViewSettings& settings) { settings.*setting = text.trimmed().toStdString(); });
  });
}

void add_top_setting(QFormLayout& form, View& view) {
  const std::optional<int> top = view.document().settings(view.name()).top;
  auto* field = new QLineEdit(top ? QString::number(*top) : QString());
  field->setPlaceholderText("All rows");
  field->setValidator(new QRegularExpressionValidator(QRegularExpression("([1-9][0-9]{0,2}|1000)?"), field));
  add_export_field(form, "Worst rows", "export_top", field);
  QObject::connect(field, &QLineEdit::textChanged, &view, [&view](const QString& text) {
    edit_settings(view, [&](ViewSettings& settings) {
      settings.top = text.isEmpty() ? std::nullopt : std::optional(text.toInt());
    });
  });
}

void add_panel_setting(QFormLayout& form, View& view) {
  auto* box = new QComboBox;
  box->addItem("Automatic", QString());
  for (const auto& [name, title] : view.panels()) box->addItem(to_qt(title), to_qt(name));
  box->setCurrentIndex(std::max(box->findData(to_qt(view.document().settings(view.name()).panel)), 0));
  add_export_field(form, "Panel", "export_panel", box);
  QObject::connect(box, &QComboBox::currentIndexChanged, &view, [&view, box] {
    edit_settings(
        view, [&](ViewSettings& settings) { settings.panel = box->currentData().toString().toStdString(); });
  });
}

void choose_color(QWidget& parent, View& view, const ColorKey& key) {
  auto* dialog = new QColorDialog(key.color, parent.window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QColorDialog::colorSelected, &view,
                   [&view, name = key.name](const QColor& color) {
                     edit_settings(view, [&](ViewSettings& settings) {
                       settings.colors = add_color(settings.colors, {name, color});
                     });
                   });
  dialog->open();
}

void add_color_setting(QFormLayout& form, View& view) {
  auto* button = new QPushButton("Choose");
  button->setAutoDefault(false);
  auto* menu = new QMenu(button);
  button->setMenu(menu);
  add_export_field(form, "Colours", "export_colors", button);
  QObject::connect(menu, &QMenu::aboutToShow, &view, [&view, menu, button] {
    constexpr qsizetype most_listed = 60;
    menu->clear();
    for (const ColorKey& key : view.colors()) {
      if (menu->actions().size() == most_listed) break;
      QPixmap swatch(14, 14);
      swatch.fill(key.color);
      menu->addAction(swatch, without_mnemonics(elide_text(key.name, menu->font(), 400)), &view,
                      [&view, button, key] { choose_color(*button, view, key); });
    }
    menu->addSeparator();
    menu->addAction("The usual colours", &view, [&view] {
      edit_settings(view, [](ViewSettings& settings) { settings.colors.clear(); });
    });
  });
}

}  // namespace

void add_export_field(QFormLayout& form, const QString& label, const char* name, QWidget* field) {
  field->setObjectName(name);
  field->setAccessibleName(label);
  form.addRow(label, field);
}

void edit_settings(View& view, const std::function<void(ViewSettings&)>& edit) {
  ViewSettings settings = view.document().settings(view.name());
  edit(settings);
  view.document().set_settings(view.name(), std::move(settings));
}

void add_chart_fields(QFormLayout& form, View& view) {
  const ViewSettings usable = view.usable_settings({.ref_name = "any", .top = 1});
  add_text_setting(form, view, "Title", "export_title", &ViewSettings::title);
  if (usable.top) add_top_setting(form, view);
  if (!view.panels().empty()) add_panel_setting(form, view);
  if (!usable.ref_name.empty()) {
    add_text_setting(form, view, "Name of Ref", "export_ref_name", &ViewSettings::ref_name);
    add_text_setting(form, view, "Name of Cmp", "export_cmp_name", &ViewSettings::cmp_name);
  }
  if (!view.colors().empty()) add_color_setting(form, view);
}

}  // namespace ks
