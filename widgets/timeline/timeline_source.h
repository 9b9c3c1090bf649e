// Keeps a timeline index in step with the document: small changes at once, large ones in the background.
#pragma once

#include <QObject>

#include "engine/analysis/host/host_timeline.h"
#include "engine/analysis/timeline/timeline_index.h"
#include "widgets/document/background_job.h"
#include "widgets/document/document.h"

namespace ks {

class TimelineSource : public QObject {
  Q_OBJECT

 public:
  TimelineSource(Document& document, QWidget& owner);

  Document& document() const { return document_; }
  /// Always safe to use with the document's data, though it may lag behind while is_building().
  const TimelineIndex& index() const { return index_; }
  bool is_building() const { return is_building_; }
  /// The filter does not apply to it. It may lag behind too.
  const HostTimeline& host() const { return host_; }
  void settle();

 signals:
  /// Other data took the place of the old. The index is empty, and changed() follows.
  void cleared();
  void changed();
  void failed(const QString& message);

 private:
  void replace();
  void rebuild();
  void catch_up();
  void arrange_host();

  Document& document_;
  TimelineIndex index_;
  bool is_building_ = false;
  HostTimeline host_;
  bool has_had_host_ = false;
  BackgroundJob job_;
  BackgroundJob host_job_;
};

}  // namespace ks
