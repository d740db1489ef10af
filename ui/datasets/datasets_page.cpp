#include "ui/datasets/datasets_page.h"

#include "ui/datasets/data_pane.h"
#include "ui/datasets/dialogs.h"
#include "ui/datasets/groups_pane.h"
#include "ui/datasets/plan_pane.h"
#include "ui/datasets/progress_strip.h"
#include "ui/datasets/results_pane.h"
#include "ui/datasets/row_banner.h"
#include "ui/datasets/run_commands.h"
#include "ui/datasets/runs_pane.h"
#include "ui/widgets/splitter.h"

#include <QAction>
#include <QDropEvent>
#include <QMimeData>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace pal::ui {

struct DatasetsPage::Contents {
    explicit Contents(DatasetsPage& page)
        : desk(page.m_session, page.m_settings, page.m_actions, *message), commands(desk, page),
          banner(desk, *page.m_rowBanner), data(new DataPane(desk)), groups(new GroupsPane(desk)),
          results(new ResultsPane(desk)),
          setup(makeSplitter("setupSplitter", Qt::Horizontal, {{data, 68}, {new PlanPane(desk, *data), 32}})) {
        // The first stands until the store says whether there are runs.
        for (QWidget* view : std::initializer_list<QWidget*>{new QWidget, setup, results}) {
            views->addWidget(view);
        }
        groups->hide();
        auto* right = new QWidget;
        auto* column = new QVBoxLayout(right);
        column->setContentsMargins({});
        column->setSpacing(smallGap + 2);
        column->addWidget(message);
        column->addWidget(new ProgressStrip(desk));
        column->addWidget(views, 1);
        QSplitter* left = makeSplitter("runsSplitter", Qt::Vertical, {{new RunsPane(desk), 42}, {groups, 58}});
        root.reset(makeSplitter("datasetsSplitter", Qt::Horizontal, {{left, 20}, {right, 80}}));
    }

    void showView() const {
        QWidget* view = desk.runs.current() != nullptr ? static_cast<QWidget*>(results) : setup;
        if (view != views->currentWidget()) {
            const QWidget* focus = root->window()->focusWidget();
            const bool takesFocus = !root->isAncestorOf(focus) || views->isAncestorOf(focus);
            views->setCurrentWidget(view);
            groups->setVisible(view == results);
            if (takesFocus) {
                focusView();
            }
        }
    }

    void focusView() const {
        if (root->isVisible()) {
            views->currentWidget() == results ? results->setFocus() : data->setFocus();
        }
    }

    MessageBar* message = new MessageBar("dataMessage");
    Desk desk;
    RunCommands commands;
    RowBanner banner;
    DataPane* data;
    GroupsPane* groups;
    ResultsPane* results;
    QSplitter* setup;
    QStackedWidget* views = new QStackedWidget;
    std::unique_ptr<QWidget> root; ///< Last, since the widgets observe the desk and must go before it.
};

DatasetsPage::DatasetsPage(Session& session, QSettings& settings)
    : m_session(session), m_settings(settings), m_rowBanner(new MessageBar("rowBanner")) {
    setAccessibleName(tr("Data sets"));
    setObjectName("datasetsPage");
    setAcceptDrops(true);
    connect(m_actions.newRun, &QAction::triggered, this, [this] { setUpRun(); });
    connect(m_actions.openFile, &QAction::triggered, this, [this] { setUpRun().data->browse(); });
    connect(m_actions.typeRows, &QAction::triggered, this, [this] { setUpRun().data->typeRows(); });
    connect(m_actions.publicSet, &QAction::triggered, this, [this] { setUpRun().data->pickPublicSet(); });
    connect(m_actions.importReplies, &QAction::triggered, this, [this] {
        emit wanted();
        contents().commands.importReplies();
    });
}

DatasetsPage::~DatasetsPage() = default;

DatasetsPage::Contents& DatasetsPage::contents() {
    if (m_contents) {
        return *m_contents;
    }
    m_contents = std::make_unique<Contents>(*this);
    Contents& made = *m_contents;
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(made.root.get());
    for (QSplitter* splitter : findChildren<QSplitter*>()) {
        splitter->restoreState(m_settings.value("data/" + splitter->objectName()).toByteArray());
    }
    made.root->show();
    connect(&made.banner, &RowBanner::backRequested, this, &DatasetsPage::wanted);
    connect(&made.desk, &Desk::pageRequested, this, &DatasetsPage::wanted);
    connect(&made.desk, &Desk::templateMade, this, &DatasetsPage::templateMade);
    for (const auto signal : {&RunList::changed, &RunList::currentChanged}) {
        connect(&made.desk.runs, signal, made.root.get(), [&made] { made.showView(); });
    }
    connect(&made.desk.runs, &RunList::failed, made.root.get(), [&made] { made.showView(); });
    return made;
}

DatasetsPage::Contents& DatasetsPage::setUpRun() {
    emit wanted();
    Contents& made = contents();
    made.desk.runs.select(0);
    made.showView();
    return made;
}

bool DatasetsPage::mayQuit() {
    return !m_contents || !(m_contents->desk.driver.isBusy() || m_contents->desk.isOptimising) || confirmQuitting(this);
}

void DatasetsPage::search() const {
    m_actions.searchRows->trigger();
}

void DatasetsPage::resetLayout() {
    for (QSplitter* splitter : findChildren<QSplitter*>()) {
        resetSplitter(*splitter);
    }
    for (const QString& key : m_settings.allKeys()) {
        if (key.startsWith("data/") && key.endsWith("Splitter")) {
            m_settings.remove(key);
        }
    }
}

void DatasetsPage::saveLayout() const {
    for (const QSplitter* splitter : findChildren<QSplitter*>()) {
        m_settings.setValue("data/" + splitter->objectName(), splitter->saveState());
    }
}

void DatasetsPage::showEvent(QShowEvent* event) {
    contents().desk.setShown(true);
    if (!event->spontaneous()) {
        m_contents->focusView();
    }
}

void DatasetsPage::hideEvent(QHideEvent* /*event*/) {
    if (m_contents) {
        m_contents->desk.setShown(false);
    }
}

void DatasetsPage::dragEnterEvent(QDragEnterEvent* event) {
    const QMimeData& dropped = *event->mimeData();
    if (dropped.hasUrls() ? dropped.urls().value(0).isLocalFile() : dropped.hasText() && event->source() == nullptr) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void DatasetsPage::dropEvent(QDropEvent* event) {
    const QMimeData& dropped = *event->mimeData();
    DataPane& data = *setUpRun().data;
    dropped.hasUrls() ? data.openFile(dropped.urls().value(0).toLocalFile()) : data.useText(dropped.text());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace pal::ui
