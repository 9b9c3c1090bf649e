// Keeps the timeline's zoom and selected span among the document's settings, for reports and the saved file.
#pragma once

#include <QObject>
#include <string>

namespace ks {

class TimelineCanvas;
class TimelineSource;

/// The zoom reads "x=0.5:0.75", in the ruler's seconds. The selection reads "BEGIN:END", in the trace's own
/// nanoseconds.
class TimelineMemory : public QObject {
 public:
  /// The canvas owns it.
  TimelineMemory(TimelineSource& source, TimelineCanvas& canvas);

 private:
  bool is_ready() const;
  void follow_settings();
  void restore();
  void record();

  TimelineSource& source_;
  TimelineCanvas& canvas_;
  std::string recorded_zoom_;
  /// The settings hold what the canvas cannot show until its dispatches are indexed.
  bool is_restore_due_ = true;
};

}  // namespace ks
