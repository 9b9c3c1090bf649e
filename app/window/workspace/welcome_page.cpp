#include "app/window/workspace/welcome_page.h"

#include <QGridLayout>
#include <QScrollArea>
#include <QVBoxLayout>

#include "app/window/common/controls.h"
#include "app/window/common/path_text.h"
#include "app/window/workspace/welcome_card.h"

namespace ks {
namespace {

constexpr std::size_t recent_files_on_welcome = 5;

QWidget* card_for(QAction* action, const char* name, const WelcomeCard::Content& content) {
  auto* card = new WelcomeCard(content);
  card->setObjectName(name);
  QObject::connect(card, &WelcomeCard::clicked, action, &QAction::trigger);
  return card;
}

QLayout* welcome_cards(const Actions& actions) {
  using Look = WelcomeCard::Look;
  auto* grid = new QGridLayout;
  grid->setSpacing(10);
  grid->addWidget(card_for(actions.open_demo, "welcome_demo",
                           {"chart", "Open the H200 recording",
                            "What each offset type costs in CUB. Needs no GPU.", Look::prominent}),
                  0, 0);
  grid->addWidget(card_for(actions.explain_demo, "welcome_why",
                           {"info", "See why a row is slower",
                            "Its causes and measured bandwidth, in that recording.", Look::prominent}),
                  0, 1);
  grid->addWidget(card_for(actions.run, "welcome_run",
                           {"run", "Run a sweep", "Measure the workloads ticked in the run panel, live."}),
                  1, 0);
  grid->addWidget(
      card_for(actions.open, "welcome_open",
               {"open", "Open results or a trace", "nvbench, rocprof, Nsight, PyTorch and more."}),
      1, 1);
  grid->addWidget(card_for(actions.paste, "welcome_paste",
                           {"paste", "Paste a table", "Straight from a pull request or a terminal."}),
                  2, 0);
  grid->addWidget(card_for(actions.compare, "welcome_compare",
                           {"compare", "Compare two files", "Find out whether a change is really slower."}),
                  2, 1);
  return grid;
}

}  // namespace

WelcomePage::WelcomePage(const Actions& actions, RecentFiles& recent, QWidget* parent)
    : QWidget(parent), recent_(new QVBoxLayout) {
  setObjectName("welcome");
  setAccessibleName("Welcome");
  auto* content = new QWidget;
  content->setMaximumWidth(700);
  auto* column = new QVBoxLayout(content);
  column->setSpacing(4);
  column->addStretch(2);
  column->addWidget(heading_label("KernelScope", 2.1));
  column->addWidget(
      muted_label("Measure, compare and trace GPU kernels. Drop any result file here to open it."));
  column->addSpacing(16);
  column->addLayout(welcome_cards(actions));
  column->addSpacing(16);
  column->addLayout(recent_);
  column->addStretch(3);
  recent_->setSpacing(0);

  auto* centred = new QWidget;
  auto* row = new QHBoxLayout(centred);
  row->addStretch(1);
  row->addWidget(content, 100);
  row->addStretch(1);
  auto* scroller = new QScrollArea;
  scroller->setBackgroundRole(QPalette::Base);
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setWidgetResizable(true);
  scroller->setWidget(centred);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(scroller);

  connect(&recent, &RecentFiles::changed, this, &WelcomePage::list_recent_files);
  list_recent_files();
}

void WelcomePage::list_recent_files() {
  while (const std::unique_ptr<QLayoutItem> item{recent_->takeAt(0)}) {
    item->widget()->hide();
    item->widget()->deleteLater();
  }
  auto files = RecentFiles::list();
  if (files.empty()) return;
  files.resize(std::min(files.size(), recent_files_on_welcome));
  QLabel* heading = heading_label("Recent");
  heading->setContentsMargins(0, 0, 0, 4);
  recent_->addWidget(heading);
  for (const std::filesystem::path& file : files) {
    auto* card = new WelcomeCard(
        {"report", path_text(file.filename()), path_text(file.parent_path()), WelcomeCard::Look::line});
    card->setObjectName("recent_file");
    connect(card, &WelcomeCard::clicked, this, [this, file] { emit recent_chosen(file); });
    recent_->addWidget(card);
  }
}

}  // namespace ks
