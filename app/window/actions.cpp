#include "app/window/actions.h"

#include <QWidget>

#include "app/window/common/icons.h"
#include "app/window/files/session.h"
#include "widgets/controls/qt_text.h"
#include "widgets/view_list.h"

namespace ks {

Actions::Actions(QWidget& window) {
  const auto make = [&](const QString& name, const QString& text, const QString& keys = {},
                        const QString& icon = {}) {
    auto* action = new QAction(text, &window);
    action->setObjectName("action_" + name);
    action->setShortcut(QKeySequence(keys));
    if (!icon.isEmpty()) action->setIcon(line_icon(icon));
    if (!keys.isEmpty()) action->setToolTip(action->toolTip() + " (" + keys + ")");
    return action;
  };
  open = make("open", "&Open…", "Ctrl+O", "open");
  open_folder = make("open_folder", "Open &Folder…", "Ctrl+Shift+O");
  open_demo = make("open_demo", "Open the &H200 Recording");
  explain_demo = make("explain_demo", "See &Why a Row of It Is Slower");
  add = make("add", "A&dd Files…", "Ctrl+I", "add");
  compare = make("compare", "&Compare Two Files…", "Ctrl+D", "compare");
  reload = make("reload", "Re&load", "F5", "refresh");
  save = make("save", "&Save", "Ctrl+S", "save");
  save_as = make("save_as", "Save &As…", "Ctrl+Shift+S");
  export_view = make("export_view", "&Export View…", "Ctrl+E", "export");
  export_results = make("export_results", "Export Res&ults…", "Ctrl+Shift+E");
  report = make("report", "Write Re&port…", "Ctrl+P", "report");
  close = make("close", "Close", "Ctrl+W");
  quit = make("quit", "&Quit", "Ctrl+Q");

  paste = make("paste", "&Paste and Open", "Ctrl+V", "paste");
  paste_and_add = make("paste_and_add", "Paste and &Add", "Ctrl+Shift+V");
  columns = make("columns", "Co&lumns and Sides…", "Ctrl+K");
  device = make("device", "&Device…");
  copy_image = make("copy_image", "Copy View as &Image", "Ctrl+Shift+C", "copy");
  copy_markdown = make("copy_markdown", "Copy View as &Markdown", "Ctrl+Shift+M");
  copy_command = make("copy_command", "Copy View as &Command");
  filter = make("filter", "&Filter", "Ctrl+L", "filter");
  select_none = make("select_none", "Select &None", "Ctrl+Shift+A");

  run = make("run", "&Run", "Ctrl+R", "run");
  watch = make("watch", "&Watch", "Ctrl+Shift+W");
  stop = make("stop", "&Stop", "Ctrl+.", "stop");
  compare_builds = make("compare_builds", "&Compare Builds");
  record = make("record", "Record a &Program…", "Ctrl+Shift+R");
  resume = make("resume", "Res&ume This Run…");

  for (const ViewEntry& entry : view_list()) {
    views.push_back(make("view_" + to_qt(entry.name), to_qt(entry.title),
                         QString("Ctrl+%1").arg((views.size() + 1) % 10)));
  }
  run_panel = make("run_panel", "&Run Panel", "Ctrl+B", "panel");
  timeline_below = make("timeline_below", "&Timeline Below", "Ctrl+T");
  details = make("details", "Results and &Warnings Below", "Ctrl+J");
  for (QAction* toggle : {run_panel, timeline_below, details}) {
    toggle->setCheckable(true);
    toggle->setChecked(true);
    toggle->setIconVisibleInMenu(false);
  }

  shortcuts = make("shortcuts", "&Keyboard Shortcuts", "F1");
  about = make("about", "&About KernelScope");

  compare->setIconText("Compare");
  export_view->setIconText("Export");
  report->setIconText("Report");
  run_panel->setIconText("Run panel");
  timeline_below->setIconText("Timeline below");
  details->setIconText("Results below");
}

void Actions::enable_for(const Session& session) const {
  const bool is_open = !session.title().isEmpty();
  const bool has_data = !session.data().empty();
  const bool is_live = session.document().is_live();
  for (QAction* action : views) action->setEnabled(is_open);
  // Even with no new results, the filter and the view settings may be worth saving.
  for (QAction* action :
       {save, save_as, export_view, report, copy_image, copy_markdown, copy_command, select_none}) {
    action->setEnabled(has_data);
  }
  export_results->setEnabled(!session.data().measurements.empty());
  reload->setEnabled(session.source().can_be_read_again());
  for (QAction* action : {add, paste_and_add}) action->setEnabled(has_data && !is_live);
  columns->setEnabled(session.source().can_be_read_again() && !session.data().measurements.empty());
  device->setEnabled(!session.data().measurements.empty() && !is_live);
  close->setEnabled(is_open);
  timeline_below->setEnabled(is_live || !session.data().dispatches.empty());
  run->setEnabled(!is_live);
  watch->setEnabled(!is_live);
  stop->setEnabled(is_live);
  resume->setEnabled(!is_live && !session.data().run_request.empty());
  filter->setEnabled(is_open);
}

}  // namespace ks
