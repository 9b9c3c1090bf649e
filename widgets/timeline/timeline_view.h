// The timeline view: its controls, the canvas, and the statistics under it.
#pragma once

#include <memory>

#include "widgets/timeline/timeline_source.h"
#include "widgets/view/view.h"

class QCheckBox;
class QStackedLayout;

namespace ks {

class EmptyState;
class SketchCover;
class SpanPanel;
class TimelineCanvas;
class TimelineSearch;
class TimelineSketch;

class TimelineView : public View {
  Q_OBJECT

 public:
  explicit TimelineView(Document& document, QWidget* parent = nullptr);
  ~TimelineView() override;

  /// A `split` of "template" or "operator" groups the statistics by that.
  ViewSettings relevant_settings(const ViewSettings& settings) const override;
  void settle() override;
  std::string missing_data() const override;

  /// Of the selected span, if there is one.
  std::vector<Table> tables() const override;
  std::vector<std::string> findings() const override;
  bool shows_dispatches() const override { return true; }

  TimelineCanvas& canvas() const { return *canvas_; }

  /// Covers the view with the sketch of a file that is being read. The document stays as it is.
  void begin_preview(std::shared_ptr<const TimelineSketch> sketch);
  /// The reading ended. If the document now takes the file's data, the cover stays until that can be drawn.
  void end_preview();

 protected:
  QSize natural_chart_size() const override;
  /// Draws the time that is in view, with every lane.
  void paint_chart(QCPPainter& painter, QSize size) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  QWidget* make_controls();
  void show_page();
  void show_settings();

  TimelineSource source_;
  TimelineCanvas* canvas_;
  TimelineSearch* search_;
  SpanPanel* panel_;
  QCheckBox* by_template_;
  QCheckBox* by_operator_;
  QCheckBox* follow_;
  EmptyState* empty_;
  QWidget* content_;
  QStackedLayout* pages_;
  SketchCover* cover_;
  bool is_previewing_ = false;
};

}  // namespace ks
