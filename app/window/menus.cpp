#include "app/window/menus.h"

#include <QMenuBar>
#include <QToolBar>

#include "app/window/common/path_text.h"
#include "app/window/theme_choice.h"
#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

/// A null action stands for a separator.
template <class Holder>
void add_actions_to(Holder& holder, const std::vector<QAction*>& actions) {
  for (QAction* action : actions) {
    if (action) {
      holder.addAction(action);
    } else {
      holder.addSeparator();
    }
  }
}

void add_recent_menu(QMenu& parent, RecentFiles& recent, const PathChosen& open_recent) {
  QMenu* menu = parent.addMenu("Open &Recent");
  QObject::connect(&parent, &QMenu::aboutToShow, menu, [menu, &recent, open_recent] {
    menu->clear();
    for (const std::filesystem::path& file : RecentFiles::list()) {
      menu->addAction(without_mnemonics(path_text(file)), menu, [open_recent, file] { open_recent(file); });
    }
    menu->setEnabled(!menu->isEmpty());
    menu->addSeparator();
    menu->addAction("Clear the List", &recent, &RecentFiles::clear);
  });
}

}  // namespace

void add_menus(QMainWindow& window, const Actions& actions, RecentFiles& recent,
               const PathChosen& open_recent) {
  QMenuBar& bar = *window.menuBar();
  QMenu& file = *bar.addMenu("&File");
  add_actions_to(file, {actions.open, actions.open_folder});
  add_recent_menu(file, recent, open_recent);
  add_actions_to(file, {actions.open_demo, actions.explain_demo, nullptr, actions.add, actions.compare,
                        actions.reload, nullptr, actions.save, actions.save_as, nullptr, actions.export_view,
                        actions.export_results, actions.report, nullptr, actions.close, actions.quit});
  add_actions_to(*bar.addMenu("&Edit"), {actions.paste, actions.paste_and_add, nullptr, actions.columns,
                                         actions.device, nullptr, actions.copy_image, actions.copy_markdown,
                                         actions.copy_command, nullptr, actions.filter, actions.select_none});
  add_actions_to(*bar.addMenu("&Run"), {actions.run, actions.watch, actions.stop, actions.resume, nullptr,
                                        actions.compare_builds, actions.record});
  QMenu& view = *bar.addMenu("&View");
  add_actions_to(view, actions.views);
  add_actions_to(view, {nullptr, actions.run_panel, actions.timeline_below, actions.details, nullptr});
  add_theme_choices(*view.addMenu("T&heme"));
  add_actions_to(*bar.addMenu("&Help"), {actions.shortcuts, actions.about});
}

void add_tool_bar(QMainWindow& window, const Actions& actions, QWidget* filter_box, QWidget* filter_remark) {
  QToolBar& bar = *window.addToolBar("Tools");
  bar.setMovable(false);
  bar.toggleViewAction()->setVisible(false);
  bar.setIconSize({18, 18});
  bar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  add_actions_to(bar, {actions.run_panel, nullptr, actions.open, actions.compare, actions.save, nullptr,
                       actions.export_view, actions.report});
  auto* gap = new QWidget;
  gap->setFixedWidth(12);
  bar.addWidget(gap);
  filter_box->setMaximumWidth(760);
  bar.addWidget(filter_box);
  bar.addWidget(filter_remark);
}

}  // namespace ks
