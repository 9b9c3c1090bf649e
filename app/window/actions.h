// Every command of the window, with its words, icon and keys. Others connect them to what they do.
#pragma once

#include <QAction>
#include <vector>

namespace ks {

class Session;

/// An action's object name is "action_" plus its name here.
struct Actions {
  explicit Actions(QWidget& window);
  /// Disables those that have nothing to act on.
  void enable_for(const Session& session) const;

  QAction* open;
  QAction* open_folder;
  QAction* open_demo;
  QAction* explain_demo;
  QAction* add;
  QAction* compare;
  QAction* reload;
  QAction* save;
  QAction* save_as;
  QAction* export_view;
  QAction* export_results;
  QAction* report;
  QAction* close;
  QAction* quit;

  QAction* paste;
  QAction* paste_and_add;
  QAction* columns;
  QAction* device;
  QAction* copy_image;
  QAction* copy_markdown;
  QAction* copy_command;
  QAction* filter;
  QAction* select_none;

  QAction* run;
  QAction* watch;
  QAction* stop;
  QAction* compare_builds;
  QAction* record;
  QAction* resume;

  /// In the order of view_list().
  std::vector<QAction*> views;
  QAction* run_panel;
  QAction* timeline_below;
  QAction* details;

  QAction* shortcuts;
  QAction* about;
};

}  // namespace ks
