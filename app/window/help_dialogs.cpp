#include "app/window/help_dialogs.h"

#include <QCoreApplication>
#include <QDialog>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QMainWindow>
#include <QMenuBar>
#include <utility>
#include <vector>

#include "app/window/common/controls.h"
#include "app/window/common/dialogs.h"

namespace ks {
namespace {

struct ShortcutGroup {
  QString title;
  std::vector<std::pair<QString, QString>> keys_and_effects;
};

std::vector<ShortcutGroup> shortcut_groups(const QMainWindow& window) {
  std::vector<ShortcutGroup> groups;
  for (const QAction* menu : window.menuBar()->actions()) {
    ShortcutGroup& group = groups.emplace_back(ShortcutGroup{menu->iconText()});
    for (const QAction* action : menu->menu()->actions()) {
      if (action->shortcut().isEmpty()) continue;
      group.keys_and_effects.emplace_back(action->shortcut().toString(QKeySequence::NativeText),
                                          action->text().remove('&').remove("…"));
    }
  }
  groups.push_back({"Timeline",
                    {{"Wheel", "Zoom at the cursor"},
                     {"W, S", "Zoom in and out"},
                     {"Drag, A, D", "Pan"},
                     {"Home", "Show everything"},
                     {"End", "Follow a live run"},
                     {"Shift+Drag", "Select a span"},
                     {"←, →", "Select a neighbour"},
                     {"F", "Zoom to the selection"},
                     {"/", "Search"},
                     {"N, Shift+N", "Next and previous match"}}});
  groups.push_back({"Charts",
                    {{"Ctrl+Click", "Add to the selection"},
                     {"Wheel, Drag", "Zoom and pan"},
                     {"Double Click", "Show everything"}}});
  groups.push_back(
      {"Tables", {{"Ctrl+C", "Copy the selected rows"}, {"Ctrl+A", "Select all"}, {"Esc", "Select none"}}});
  return groups;
}

}  // namespace

void show_shortcuts(QMainWindow& window) {
  constexpr int lines_per_column = 22;
  const FormDialog sheet = form_dialog(window, "Keyboard Shortcuts");
  auto* columns = new QHBoxLayout;
  columns->setSpacing(32);
  sheet.content->addLayout(columns);
  QFormLayout* column = nullptr;
  for (const ShortcutGroup& group : shortcut_groups(window)) {
    if (!column || column->rowCount() + std::ssize(group.keys_and_effects) >= lines_per_column) {
      column = new QFormLayout;
      column->setVerticalSpacing(5);
      column->setHorizontalSpacing(14);
      columns->addLayout(column);
    }
    QLabel* heading = heading_label(group.title);
    heading->setContentsMargins(0, 8, 0, 0);
    column->addRow(heading);
    for (const auto& [keys, effect] : group.keys_and_effects) {
      QLabel* label = plain_label(keys);
      label->setForegroundRole(QPalette::Link);
      column->addRow(label, plain_label(effect));
    }
  }
  sheet.dialog->open();
}

void show_about(QMainWindow& window) {
  const FormDialog box = form_dialog(window, "About KernelScope");
  box.content->addWidget(heading_label("KernelScope " + QCoreApplication::applicationVersion(), 1.5));
  box.content->addWidget(plain_label("A workbench for measuring, comparing and tracing GPU kernels."));
  box.content->addWidget(
      muted_label("Free software under the GNU General Public License, version 3 or later, with no warranty. "
                  "Built on Qt " QT_VERSION_STR " and QCustomPlot."));
  box.dialog->open();
}

}  // namespace ks
