// The pane under the charts: results, warnings, provenance, builds and the log of the run.
#pragma once

#include <QTabWidget>
#include <cstdint>
#include <vector>

#include "app/window/files/session.h"

class QPlainTextEdit;

namespace ks {

class BuildsPanel;
class ResultsTable;
class TableView;
class WarningsPanel;

class DetailsTabs : public QTabWidget {
  Q_OBJECT

 public:
  enum class Page : std::uint8_t { results, warnings, provenance, builds, log };

  explicit DetailsTabs(Session& session, QWidget* parent = nullptr);

  ResultsTable& results() { return *results_; }
  WarningsPanel& warnings() { return *warnings_; }
  void log(const QString& notice);

 private:
  void take_data();
  void update_titles();

  Session& session_;
  ResultsTable* results_;
  WarningsPanel* warnings_;
  TableView* provenance_;
  BuildsPanel* builds_;
  QPlainTextEdit* log_;
  std::vector<Fact> facts_;
  std::size_t notice_count_ = 0;
};

}  // namespace ks
