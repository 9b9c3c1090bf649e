// The open document, where it came from, and whether it holds results that are not saved yet.
#pragma once

#include <QObject>
#include <QString>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "app/window/files/scratch_run.h"
#include "app/window/files/source.h"
#include "widgets/document/document.h"

namespace ks {

class Session : public QObject {
  Q_OBJECT

 public:
  explicit Session(QObject* parent = nullptr);

  Document& document() { return document_; }
  const Document& document() const { return document_; }
  const Dataset& data() const { return document_.data(); }
  /// Empty until something is opened or run.
  const QString& title() const { return title_; }
  const Source& source() const { return source_; }
  /// Where Save writes. Empty where it has to ask.
  const std::filesystem::path& saved_file() const { return saved_file_; }
  bool has_unsaved_results() const { return scratch_ && !data().empty() && revision_ != revision_on_disk_; }
  /// Differs after any change to the data.
  std::uint64_t revision() const { return revision_; }

  // These three give up unsaved results, so ask first.
  void open(Dataset data, Source source);
  void open_run(Dataset data, const QString& title, ScratchRun scratch);
  void close();

  /// The data with another file's added. An unsaved run stays unsaved.
  void extend(Dataset combined, const QString& added_title);
  /// Names a device or sets its peaks, also for the next reload. Throws Error.
  void describe_device(const DeviceChoice& choice);
  /// `scratch` holds a copy of the data, which a run is about to continue.
  void continue_in(ScratchRun scratch);
  void mark_saved(const std::filesystem::path& file, std::uint64_t saved_revision);

 signals:
  void changed();

 private:
  void discard_scratch();
  void replace_data(Dataset data);

  Document document_;
  QString title_;
  Source source_;
  std::filesystem::path saved_file_;
  std::optional<ScratchRun> scratch_;
  std::uint64_t revision_ = 0;
  /// Set where a run continues a file, which holds everything until the first new result.
  std::optional<std::uint64_t> revision_on_disk_;
};

}  // namespace ks
