#include "ui/main_window.h"

#include "ui/authoring/template_files.h"
#include "ui/datasets/datasets_page.h"
#include "ui/menus.h"
#include "ui/panes/model_picker.h"
#include "ui/panes/question_pane.h"
#include "ui/panes/run_bar.h"
#include "ui/panes/template_pane.h"
#include "ui/solve_page.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"

#include <QCloseEvent>
#include <QMessageBox>
#include <QProgressBar>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>

namespace pal::ui {

MainWindow::MainWindow() : m_settings(homeFolder() + "/window.ini", QSettings::IniFormat) {
    m_session.sandbox.warmUp();
    const QString theme = m_settings.value("theme").toString();
    applyTheme(theme == "dark" ? Theme::Dark : theme == "light" ? Theme::Light : Theme::System);
    setWindowTitle(tr("PAL Workbench"));
    setWindowIcon(icon("braces", Colour::Accent));

    buildPages();
    buildMenus(*this, m_session, *m_page, *m_datasets, m_pageActions, m_settings);
    buildStatusBar();

    if (!restoreGeometry(m_settings.value("geometry").toByteArray())) {
        constexpr int titleBar = 32;
        resize(QSize(1500, 900).boundedTo(screen()->availableSize() - QSize(0, titleBar)));
    }
    m_page->restoreLayout(m_settings);
    if (m_keeper.restore()) {
        m_page->runBar->introduceExample();
    }
    m_page->questionPane->setFocus();
}

MainWindow::~MainWindow() {
    // The panes observe the session, so they go first.
    delete centralWidget();
}

void MainWindow::buildPages() {
    m_tabs = makeTabs("pageTabs", {});
    m_pages = new QStackedWidget;
    m_picker = new ModelPicker(m_session);
    m_page = new SolvePage(m_session, *m_picker);
    addPage("showSolve", tr("Solve"), m_page);
    m_datasets = new DatasetsPage(m_session, m_settings);
    addPage("showDatasets", tr("Data sets"), m_datasets);
    connect(m_datasets, &DatasetsPage::wanted, m_pageActions.last(), &QAction::trigger);
    static_cast<QBoxLayout*>(m_page->layout())->insertWidget(0, m_datasets->rowBanner());

    auto* storageMessage = new MessageBar("storageMessage");
    const auto complain = [storageMessage](const QString& message) {
        storageMessage->say(MessageBar::Kind::Problem, message);
    };
    connect(&m_keeper, &WorkspaceKeeper::failed, storageMessage, complain);
    connect(&m_session, &Session::historyFailed, storageMessage, complain);
    connect(&m_keeper, &WorkspaceKeeper::recovered, storageMessage, &MessageBar::clear);

    auto* top = new QHBoxLayout;
    top->addWidget(m_tabs);
    top->addSpacing(largeGap);
    top->addWidget(m_picker, 1);
    top->addWidget(m_page->runBar);
    // So that nothing moves when it is hidden.
    top->addStrut(m_page->runBar->sizeHint().height());
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(smallGap + 2, smallGap, smallGap + 2, 0);
    column->setSpacing(smallGap + 2);
    column->addLayout(top);
    column->addWidget(m_pages, 1);
    column->addWidget(storageMessage);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        m_page->runBar->setVisible(m_pages->widget(index) == m_page);
        m_pages->setCurrentIndex(index);
    });
    for (const auto signal : {&Session::reopened, &Session::templateRefused}) {
        connect(&m_session, signal, m_pageActions.first(), &QAction::trigger);
    }
}

void MainWindow::addPage(const char* id, const QString& title, QWidget* page) {
    const int index = m_pages->addWidget(page);
    m_tabs->addTab(title);
    const QKeySequence key(Qt::CTRL | Qt::ALT | static_cast<Qt::Key>(Qt::Key_1 + index));
    m_pageActions << makeAction(this, {id, tr("%1 Page").arg(title), {}, {key}},
                                [this, index] { m_tabs->setCurrentIndex(index); });
}

void MainWindow::buildStatusBar() {
    auto* status = new ElidedLabel;
    status->setObjectName("status");
    status->setIndent(gap);
    auto* busy = new QProgressBar;
    busy->setRange(0, 0);
    busy->setFixedSize(fontMetrics().averageCharWidth() * 16, gap);
    busy->hide();
    statusBar()->addWidget(status, 1);
    statusBar()->addPermanentWidget(busy);
    connect(&m_session.solver, &Solver::statusChanged, status, &QLabel::setText);
    connect(&m_session.solver, &Solver::busyChanged, busy,
            [this, busy] { busy->setVisible(m_session.solver.isBusy()); });
}

void MainWindow::openTemplate(const QString& nameOrPath) {
    m_page->templatePane->files().open(nameOrPath);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_keeper.keepsForNextStart() && !m_page->templatePane->files().mayReplace()) {
        event->ignore();
        return;
    }
    // Unsaved work comes back at the next start, so there is something to ask only if it cannot be kept.
    if (const Result<> kept = m_keeper.saveNow(); !kept) {
        QMessageBox question(
            QMessageBox::Warning, tr("Quit?"),
            tr("%1\n\nIf you quit now, your question, edits and unsaved template are lost.").arg(kept.error().message),
            QMessageBox::Discard | QMessageBox::Cancel, this);
        question.setTextFormat(Qt::PlainText);
        question.setDefaultButton(QMessageBox::Cancel);
        if (question.exec() != QMessageBox::Discard) {
            event->ignore();
            return;
        }
    }
    m_settings.setValue("geometry", saveGeometry());
    m_page->saveLayout(m_settings);
    m_datasets->saveLayout();
    m_session.stop();
}

} // namespace pal::ui
