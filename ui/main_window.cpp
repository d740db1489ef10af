#include "ui/main_window.h"

#include "ui/access/access_mark.h"
#include "ui/authoring/template_files.h"
#include "ui/compare/compare_page.h"
#include "ui/datasets/datasets_page.h"
#include "ui/menus.h"
#include "ui/panes/model_picker.h"
#include "ui/panes/question_pane.h"
#include "ui/panes/run_bar.h"
#include "ui/panes/template_pane.h"
#include "ui/solve_page.h"
#include "ui/teach/classroom.h"
#include "ui/teach/lessons_page.h"
#include "ui/teach/presenter.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"
#include "ui/widgets/splitter.h"

#include <QCloseEvent>
#include <QMessageBox>
#include <QProgressBar>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QToolButton>

namespace pal::ui {

MainWindow::MainWindow() : m_settings(homeFolder() + "/window.ini", QSettings::IniFormat) {
    m_access = new AccessMark(m_session, m_settings);
    m_session.sandbox.warmUp();
    const QString theme = m_settings.value("theme").toString();
    applyTheme(theme == "dark" ? Theme::Dark : theme == "light" ? Theme::Light : Theme::System);
    setWindowTitle(tr("PAL Workbench"));
    setWindowIcon(icon("braces", Colour::Accent));

    buildPages();
    const QList<QAction*> teaching = m_compare->menuActions() << nullptr << m_classroom->menuActions();
    buildMenus(*this, m_session, *m_page, *m_datasets, m_pageActions, teaching, m_access->menuActions(), m_settings);
    buildStatusBar();

    if (!restoreGeometry(m_settings.value("geometry").toByteArray())) {
        constexpr int titleBar = 32;
        resize(QSize(1500, 900).boundedTo(screen()->availableSize() - QSize(0, titleBar)));
    }
    m_page->restoreLayout(m_settings);
    if (const QStringList compared = m_settings.value("compared").toStringList(); compared.size() > 1) {
        m_session.sideBySide.setNames(compared);
    }
    if (m_keeper.restore()) {
        m_page->introduceExample();
    }
    m_page->questionPane->setFocus();
}

MainWindow::~MainWindow() {
    // The panes observe the session, so they go first.
    delete centralWidget();
    delete m_access;
}

void MainWindow::buildPages() {
    m_tabs = makeTabs("pageTabs", {});
    m_pages = new QStackedWidget;
    m_picker = new ModelPicker(m_session);
    m_page = new SolvePage(m_session, *m_picker);
    addPage("showSolve", tr("Solve"), m_page);
    m_compare = new ComparePage(m_session);
    addPage("showCompare", tr("Compare"), m_compare);
    m_datasets = new DatasetsPage(m_session, m_settings);
    addPage("showDatasets", tr("Data sets"), m_datasets);
    connect(m_datasets, &DatasetsPage::wanted, m_pageActions.last(), &QAction::trigger);
    connect(m_datasets, &DatasetsPage::templateMade, this, [this](const QString& path) {
        m_pageActions.first()->trigger();
        openTemplate(path);
    });
    static_cast<QBoxLayout*>(m_page->layout())->insertWidget(0, m_datasets->rowBanner());
    auto* stage = new QWidget;
    m_classroom = new Classroom(m_session, *m_page, *stage);
    addPage("showLessons", tr("Lessons"), m_classroom->lessons);
    connect(m_classroom->lessons, &LessonsPage::wanted, m_pageActions.last(), &QAction::trigger);
    auto* onStage = new QVBoxLayout(stage);
    onStage->setContentsMargins({});
    onStage->addWidget(makeSplitter("guideSplitter", Qt::Horizontal, {{m_classroom->guide, 27}, {m_pages, 73}}));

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
    top->addWidget(buttonFor(m_classroom->presenter->presentAction, true));
    top->addWidget(m_picker, 1);
    top->addWidget(m_page->runBar);
    // So that nothing moves when it is hidden.
    top->addStrut(m_page->runBar->sizeHint().height());
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(smallGap + 2, smallGap, smallGap + 2, 0);
    column->setSpacing(smallGap + 2);
    column->addLayout(top);
    column->addWidget(m_page->runBar->messageBar());
    column->addWidget(m_classroom->messageBar);
    column->addWidget(stage, 1);
    column->addWidget(storageMessage);

    connect(m_tabs, &QTabBar::currentChanged, this, &MainWindow::followTab);
    for (const auto signal : {&Session::reopened, &Session::templateRefused}) {
        connect(&m_session, signal, m_pageActions.first(), &QAction::trigger);
    }
    const auto followSession = [this] {
        showPage(m_session.isComparing() ? static_cast<QWidget*>(m_compare) : m_page);
    };
    connect(&m_session, &Session::comparingChanged, this, followSession);
    connect(m_compare, &ComparePage::exampleWanted, m_classroom->lessons, &LessonsPage::startFirst);
    connect(m_compare, &ComparePage::wanted, this, [this] { showPage(m_compare); });
    connect(m_classroom->guide, &GuidePane::stepShown, this, followSession);
}

void MainWindow::showPage(QWidget* page) {
    m_tabs->setCurrentIndex(m_pages->indexOf(page));
}

void MainWindow::followTab(int index) {
    const QWidget* page = m_pages->widget(index);
    const bool asks = page == m_page || page == m_compare;
    if (!asks) {
        m_classroom->guide->leave();
    }
    m_page->runBar->setVisible(asks);
    m_classroom->presenter->setShowsSolutions(asks);
    // The pages out of sight must not hold the window at their own least width.
    m_pages->currentWidget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_pages->setCurrentIndex(index);
    m_pages->currentWidget()->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    if (asks) {
        m_session.setComparing(page == m_compare);
    }
}

void MainWindow::addPage(const char* id, const QString& title, QWidget* page) {
    const int index = m_pages->addWidget(page);
    page->setSizePolicy(index == 0 ? page->sizePolicy() : QSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored));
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
    statusBar()->addPermanentWidget(m_access);
    connect(&m_session.solver, &Solver::statusChanged, status, &QLabel::setText);
    connect(&m_session.solver, &Solver::busyChanged, busy,
            [this, busy] { busy->setVisible(m_session.solver.isBusy()); });
}

void MainWindow::openTemplate(const QString& nameOrPath) {
    nameOrPath.endsWith(".lesson", Qt::CaseInsensitive) ? m_classroom->lessons->open(nameOrPath)
                                                        : m_page->templatePane->files().open(nameOrPath);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_datasets->mayQuit() || (!m_keeper.keepsForNextStart() && !m_page->templatePane->files().mayReplace())) {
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
    m_classroom->presenter->presentAction->setChecked(false);
    m_classroom->guide->leave();
    m_settings.setValue("compared", m_session.sideBySide.names());
    m_settings.setValue("geometry", saveGeometry());
    m_page->saveLayout(m_settings);
    m_datasets->saveLayout();
    m_session.stop();
}

} // namespace pal::ui
