#include "app/window/files/exporter.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScopeGuard>
#include <algorithm>
#include <utility>

#include "app/models/result_index.h"
#include "app/window/common/dialogs.h"
#include "app/window/common/path_text.h"
#include "app/window/export/chart_command.h"
#include "app/window/export/export_dialog.h"
#include "app/window/files/report_dialog.h"
#include "app/window/files/report_process.h"
#include "app/window/files/saver.h"
#include "app/window/workspace/results_table.h"
#include "app/window/workspace/workspace.h"
#include "engine/analysis/timeline/chrome_trace.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/export/picture.h"

namespace ks {
namespace {

const ExportFormatInfo& format_info_of(ExportFormat format) {
  return *std::ranges::find(export_formats(), format, &ExportFormatInfo::format);
}

QString name_filter_for(ExportFormat format) {
  const ExportFormatInfo& info = format_info_of(format);
  return to_qt(info.title) + " (*." + to_qt(info.extension) + ")";
}

auto results_renderer_for(const std::filesystem::path& file) {
  const std::string extension = to_lower(file.extension().string());
  if (extension == ".csv") return to_csv;
  if (extension == ".md") return to_markdown;
  throw Error(ErrorKind::bad_input, file.string() + ": the name must end in .csv or .md");
}

}  // namespace

Exporter::Exporter(Session& session, Workspace& workspace) : session_(session), workspace_(workspace) {
  connect(&task_, &SlowTask::failed, this, &Exporter::failed);
}

void Exporter::choose_and_export_view() {
  View* view = workspace_.current_view();
  const QString name = suggested_file_name(session_) + "-" + to_qt(workspace_.current_view_name());
  const auto to_file = [this, view, name](ExportFormat format, const ExportOptions& options) {
    choose_destination(workspace_, "Export View", name, {name_filter_for(format)},
                       [this, view, options](const auto& file) { export_view(*view, file, options); });
  };
  attempt([&] {
    view->settle();
    if (const std::string missing = view->missing_data(); !missing.empty()) {
      emit failed("There is nothing to export. " + to_qt(missing));
      return;
    }
    choose_export(*view, {to_file, std::bind_front(&Exporter::copy_view, this),
                          std::bind_front(&Exporter::copy_command, this)});
  });
}

void Exporter::export_view(View& view, const std::filesystem::path& file, const ExportOptions& options) {
  attempt([&] {
    const ExportFormat format = export_format_of(file);
    if (format == ExportFormat::chrome_json && view.shows_dispatches()) {
      export_trace(file);
    } else if (format == ExportFormat::png) {
      // Compressing the picture takes far longer than drawing it.
      write_in_background(file, [file, image = render_image(view, options)](const TaskContext&) {
        write_file(file, encode_png(image));
      });
    } else {
      write_in_background(file, [file, bytes = export_bytes(view, format, options)](const TaskContext&) {
        write_file(file, bytes);
      });
    }
  });
}

// Unlike a picture, this grows with the trace, and can be gigabytes.
void Exporter::export_trace(const std::filesystem::path& file) {
  write_in_background(file, [file, data = session_.document().snapshot(),
                             filter = session_.document().filter()](const TaskContext& context) {
    PendingFile pending(file);
    write_chrome_trace(
        *data, filter, [&](std::string_view piece) { pending.write(piece); }, context.stop);
    pending.commit();
  });
}

void Exporter::copy_view(ExportFormat format, const ExportOptions& options) {
  attempt([&] {
    export_to_clipboard(*workspace_.current_view(), format, options);
    emit copied("the view as " + to_qt(format_info_of(format).title));
  });
}

void Exporter::copy_command(ExportFormat format, const ExportOptions& options) {
  attempt([&] {
    const auto [line, file_to_save] = chart_command(session_, *workspace_.current_view(), format, options);
    QGuiApplication::clipboard()->setText(to_qt(line));
    emit copied(to_qt(file_to_save.empty() ? "the command"
                                           : "the command. It reads " + file_to_save +
                                                 ", so save the results under that name (Ctrl+S)."));
  });
}

void Exporter::choose_and_export_results() {
  const auto write = [this](const std::filesystem::path& file) {
    write_in_background(
        file, [file, data = session_.document().snapshot(), filter = session_.document().filter(),
               notices = export_notices(session_.document()),
               order = workspace_.details().results().results().order()](const TaskContext& context) {
          const auto render = results_renderer_for(file);
          const ResultIndex index = index_results(data, filter, order, context.stop);
          const Table table = result_table(data->measurements, index.columns, index.rows);
          const std::string text = (render == to_markdown ? to_markdown_quotes(notices) : "") + render(table);
          if (!context.stop.stop_requested()) write_file(file, text);
        });
  };
  choose_destination(workspace_, "Export Results", suggested_file_name(session_) + "-results",
                     {name_filter_for(ExportFormat::csv), name_filter_for(ExportFormat::markdown)}, write);
}

void Exporter::choose_and_write_report() {
  const auto write = [this](const std::filesystem::path& file) {
    write_in_background(file, [file, snapshot = session_.document().snapshot_with_settings(),
                               title = session_.title().toStdString()](const TaskContext& context) {
      write_report_in_child(snapshot.to_dataset(), title, file, context.stop);
    });
  };
  choose_report(workspace_, session_.document(), session_.title(), [this, write] {
    choose_destination(workspace_, "Write Report", suggested_file_name(session_) + "-report",
                       {"Web page (*.html)", "PDF document (*.pdf)", "Markdown with images (*.md)"}, write);
  });
}

void Exporter::write_in_background(const std::filesystem::path& file,
                                   std::function<void(const TaskContext&)> write) {
  if (task_.is_busy()) {
    emit failed(path_text(file.filename()) + " was not written, since another export is still under way.");
    return;
  }
  task_.start(
      "Writing " + path_text(file.filename()),
      [file, write = std::move(write)](const TaskContext& context) {
        write(context);
        return file;
      },
      [this](const std::filesystem::path& done) { emit written(done); });
}

void Exporter::attempt(const std::function<void()>& work) {
  QGuiApplication::setOverrideCursor(Qt::WaitCursor);
  const auto restore = qScopeGuard(QGuiApplication::restoreOverrideCursor);
  try {
    work();
  } catch (const std::exception& error) {
    emit failed(error.what());
  }
}

}  // namespace ks
