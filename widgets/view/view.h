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

class QCPPainter;

namespace ks {

class NoticeBanner;

/// What an empty view offers to do about it.
enum class Remedy : std::uint8_t { open_file, run_sweep, run_comparison, run_roofline, clear_filter };

class View : public QWidget {
  Q_OBJECT

 public:
  /// `name` is the view's in view_list(), under which the document keeps its settings.
  View(Document& document, std::string name, QWidget* parent = nullptr);

  /// Those of these settings that the view has a use for.
  virtual ViewSettings relevant_settings(const ViewSettings& /*settings*/) const { return {}; }
  /// Overrides the document's settings with the relevant ones of these. Throws an Error that lists the valid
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

  Document& document() const { return document_; }

 signals:
  void remedy_requested(ks::Remedy remedy);
  /// The user asked for the `unsure` comparisons to be measured for longer.
  void refinement_requested();
  /// The document has other settings for this view, perhaps because its data was replaced.
  void settings_changed();

 protected:
  /// The widget below the banner, for the view to fill.
  QWidget* body() const { return body_; }
  ViewSettings settings() const { return document_.settings(name_); }
  void set_settings(ViewSettings settings) { document_.set_settings(name_, std::move(settings)); }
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

  Document& document_;
  std::string name_;
  NoticeBanner* banner_;
  QWidget* body_;
  bool is_banner_hidden_ = false;
};

}  // namespace ks
