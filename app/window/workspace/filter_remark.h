// Says beside the filter box which of its words match nothing. It is empty while they all match.
#pragma once

#include "widgets/controls/elided_label.h"
#include "widgets/document/background_job.h"
#include "widgets/document/document.h"

namespace ks {

class FilterRemark : public ElidedLabel {
 public:
  explicit FilterRemark(Document& document);

  /// The same whatever it says, so that the filter box keeps its size while the user types.
  QSize sizeHint() const override;

 private:
  BackgroundJob job_;
};

}  // namespace ks
