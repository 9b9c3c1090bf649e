// What every view offers to the window, the exporter and the report.
#pragma once

#include <QWidget>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/table.h"
#include "engine/model/view_settings.h"
#include "widgets/document/document.h"

class QCPPainter;

namespace ks {

/// What an empty view offers to do about it.
enum class Remedy : std::uint8_t { open_file, run_sweep, run_comparison, run_roofline, clear_filter };

class View : public QWidget {
  Q_OBJECT

 public:
  explicit View(Document& document, QWidget* parent = nullptr) : QWidget(parent), document_(document) {}

  /// Throws an Error that lists the valid choices if the data does not offer one that is asked for.
  virtual void configure(const ViewSettings& options) = 0;
  /// Waits for background work, so that what follows reflects the document. Works while hidden.
  virtual void settle() = 0;
  /// The data that the view needs and lacks, as a sentence. Empty when it has something to show.
  virtual std::string missing_data() const = 0;

  /// The size, in logical pixels, at which the whole chart reads well.
  virtual QSize natural_chart_size() const = 0;
  /// Draws the titled chart from (0, 0) in the current theme, without controls, on any paint device.
  virtual void paint_chart(QCPPainter& painter, QSize size) = 0;
  /// The numbers behind the chart. The first table is the main one.
  virtual std::vector<Table> tables() const = 0;
  /// What the chart shows, in plain sentences.
  virtual std::vector<std::string> findings() const = 0;
  /// For a pull request: the findings, then every table.
  virtual std::string markdown() const;
  /// Whether the view is about dispatches, and so also exports as a trace.
  virtual bool shows_dispatches() const { return false; }

  Document& document() const { return document_; }

 signals:
  void remedy_requested(ks::Remedy remedy);
  /// The user asked for the `unsure` comparisons to be measured for longer.
  void refinement_requested();

 private:
  Document& document_;
};

}  // namespace ks
