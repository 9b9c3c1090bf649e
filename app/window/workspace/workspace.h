// The views as tabs, above the timeline and the details, so that a run can be watched in all three.
#pragma once

#include <QWidget>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "app/window/files/session.h"
#include "app/window/workspace/details_tabs.h"
#include "widgets/view/view.h"

class QSettings;
class QSplitter;

namespace ks {

class TableFolder;
class TimelineSketch;
class TimelineView;

/// A view's object name is "view_" plus its name in view_list().
class Workspace : public QWidget {
  Q_OBJECT

 public:
  explicit Workspace(Session& session, QWidget* parent = nullptr);

  View* current_view() const;
  std::string_view current_view_name() const;
  void show_view(std::string_view name);
  DetailsTabs& details() { return *details_; }
  /// The Why view, above the timeline of the row that it explains.
  void show_why();
  void show_details(DetailsTabs::Page page);

  /// The timeline lies under another view only where the data has dispatches, or soon will. Unless
  /// asked for, it gives way to a chart that needs the room.
  void want_timeline_below(bool is_wanted);
  /// In a window too small for both, whichever of the two was asked for last is shown.
  void want_details(bool is_wanted);
  /// Puts the actions that show and hide those two beside the tabs.
  void add_toggles(const QList<QAction*>& toggles);

  /// Shows the timeline alone, with the sketch of a file that is being read, and then all as it was.
  void begin_preview(std::shared_ptr<const TimelineSketch> sketch);
  void end_preview();

  void save_layout(QSettings& settings) const;
  void restore_layout(const QSettings& settings);

 signals:
  void remedy_requested(ks::Remedy remedy);
  void refinement_requested();
  /// What is wanted may have to give way for lack of room.
  void panes_granted(bool has_timeline, bool has_details);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void add_views();
  void record_current_view();
  void make_room_for_chart(bool is_new_chart);
  /// Of the height, what the current view needs for its whole chart.
  double chart_share() const;
  void arrange();
  void apply_shares();

  Document& document_;
  QTabWidget* tabs_;
  DetailsTabs* details_;
  QSplitter* rows_;
  QSplitter* lower_;
  std::vector<View*> views_;
  std::vector<TableFolder*> folders_;
  int chart_height_ = 0;
  TimelineView* timeline_ = nullptr;
  /// The timeline moves between these two.
  QWidget* timeline_page_ = nullptr;
  QWidget* timeline_pane_;
  std::optional<int> tab_before_preview_;
  bool wants_timeline_ = true;
  bool wants_details_ = true;
  bool prefers_timeline_ = false;
  /// During and after a run, or once the user has asked for it.
  bool insists_on_timeline_ = false;
  /// The fractions of the room that the user has dragged the panes to, or 0 for the default.
  double lower_share_ = 0;
  double timeline_share_ = 0;
};

}  // namespace ks
