// The search field. With no text in it, it finds the kernels of the selected measurements instead.
#pragma once

#include <QWidget>
#include <memory>

#include "widgets/document/background_job.h"
#include "widgets/timeline/timeline_canvas.h"

class QLabel;
class QLineEdit;
class QToolButton;

namespace ks {

class TimelineSearch : public QWidget {
  Q_OBJECT

 public:
  /// Work is done while `view` is visible.
  TimelineSearch(TimelineSource& source, TimelineCanvas& canvas, QWidget& view);

  void focus();
  /// Selects the next match, or for -1 the previous one, wrapping around.
  void step(int direction);
  void settle() { job_.settle(); }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  struct Result {
    FoundRows matches;
    std::shared_ptr<DispatchFilter> test;  ///< Null when there is no text to search for.
    FoundRows of_selection;
  };

  std::function<Result(const std::stop_token&)> prepare() const;
  void apply(Result result);
  void follow_selection();
  void request();
  void show_position();
  bool has_question() const;

  TimelineSource& source_;
  TimelineCanvas& canvas_;
  QLineEdit* field_;
  QToolButton* previous_;
  QToolButton* next_;
  QLabel* position_;
  std::shared_ptr<DispatchFilter> test_;
  bool is_answered_ = true;
  bool must_reveal_selection_ = false;
  /// A step that was asked for before the matches were known.
  int waiting_step_ = 0;
  BackgroundJob job_;
};

}  // namespace ks
