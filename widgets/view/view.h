// What every view offers to the window, the exporter and the report.
#pragma once

#include <QWidget>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/table.h"
#include "engine/model/view_settings.h"
#include "widgets/document/document.h"
#include "widgets/document/view_notices.h"
#include "widgets/theme/color_choice.h"

class QCPPainter;
class QPushButton;

namespace ks {

class NoticeBanner;
class Plot;

/// What an empty view offers to do about it.
enum class Remedy : std::uint8_t {
  open_file,
  run_sweep,
  run_comparison,
  run_roofline,
  clear_filter,
  describe_device
};

/// A part of a chart that can be drawn alone.
struct PanelName {
  std::string name;  ///< As ViewSettings::panel has it.
  std::string title;
};

class View : public QWidget {
  Q_OBJECT

 public:
  /// `name` is the view's in view_list(), under which the document keeps its settings.
  View(Document& document, std::string name, QWidget* parent = nullptr);

  const std::string& name() const { return name_; }
  /// Those of these settings that the view has a use for, beside the title, font size, colours and zoom.
  virtual ViewSettings relevant_settings(const ViewSettings& /*settings*/) const { return {}; }
  /// The same with those four.
  ViewSettings usable_settings(const ViewSettings& settings) const;
  /// The usable ones in force, without those that the data does not offer.
  ViewSettings shown_settings() const;
  virtual std::vector<PanelName> panels() const { return {}; }
  /// What the user may give another colour. The view must be settled.
  std::vector<ColorKey> colors() const;
  /// Overrides the document's settings with the usable ones of these. Throws an Error that lists the valid
  /// choices if the data does not offer one.
  void configure(const ViewSettings& asked);
  /// Waits for background work, so that what follows reflects the document. Works while hidden.
  virtual void settle() = 0;
  /// The data that the view needs and lacks, as a sentence. Empty when it has something to show.
  virtual std::string missing_data() const = 0;

  /// The size, in logical pixels, at which the whole picture reads well.
  QSize picture_size() const;
  /// Draws the notices and the titled chart from (0, 0) in the current theme, on any paint device.
  void paint_picture(QCPPainter& painter, QSize size);
  /// What limits the worth of this view's figures, beyond the state of the run.
  virtual std::vector<std::string> warnings() const { return {}; }
  /// For a view that lies below another, which says the same.
  void set_banner_hidden(bool is_hidden);

  /// The numbers behind the chart. The first table is the main one.
  virtual std::vector<Table> tables() const = 0;
  /// What the chart shows, in plain sentences.
  virtual std::vector<std::string> findings() const = 0;
  /// For a pull request: the notices, and then by default the findings and every table.
  std::string markdown() const;
  /// Whether the view is about dispatches, and so also exports as a trace.
  virtual bool shows_dispatches() const { return false; }

  /// The height that the view needs on screen to show its whole chart, with its tables folded.
  virtual int least_height() const { return 0; }
  /// Whether its table has a row for each result, as the window's own has.
  virtual bool lists_results() const { return false; }

  Document& document() const { return document_; }

 signals:
  void remedy_requested(ks::Remedy remedy);
  /// The user asked for the `unsure` comparisons to be measured for longer.
  void refinement_requested();
  /// The document has other settings for this view, perhaps because its data was replaced. A change of
  /// title, font size, colours or zoom alone needs no new analysis, and is not announced.
  void settings_changed();
  void least_height_changed();

 protected:
  /// The widget below the banner, for the view to fill.
  QWidget* body() const { return body_; }
  ViewSettings settings() const { return document_.settings(name_); }
  /// A zoom does not outlast the axes that it was made on.
  void set_settings(ViewSettings settings);
  /// From now on the chart takes its title, colours and zoom from the settings, and keeps its zoom there.
  void attach(Plot& plot);
  /// Call when warnings() changes.
  void update_banner();

  /// Throws the Error of configure().
  virtual void check_settings(const ViewSettings& /*settings*/) const {}
  virtual QSize natural_chart_size() const = 0;
  /// Without controls.
  virtual void paint_chart(QCPPainter& painter, QSize size) = 0;
  virtual std::string markdown_body() const;

  void resizeEvent(QResizeEvent* event) override;

 private:
  std::vector<ViewNotice> with_warnings(std::vector<ViewNotice> notices) const;
  void check_appearance(const ViewSettings& settings) const;
  void follow_settings();
  void offer_whole_chart();

  Document& document_;
  std::string name_;
  NoticeBanner* banner_;
  QPushButton* show_all_;
  QWidget* body_;
  Plot* attached_plot_ = nullptr;
  /// As they were at the last settings_changed().
  ViewSettings announced_;
  /// The filter under which the zoom was made.
  std::string zoom_filter_;
  bool is_banner_hidden_ = false;
};

}  // namespace ks
