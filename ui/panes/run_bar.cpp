#include "ui/panes/run_bar.h"

#include "ui/models/local_page.h"
#include "ui/panes/model_picker.h"
#include "ui/widgets/actions.h"

#include <QBoxLayout>
#include <QSpinBox>
#include <QToolButton>

namespace pal::ui {

using Kind = MessageBar::Kind;

RunBar::RunBar(Session& session, ModelPicker& picker)
    : m_session(session), m_picker(&picker),
      m_run(makeAction(this, {"run", tr("&Run"), {}, {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter}},
                       [this] { run(CacheUse::Reuse); })),
      m_askAgain(makeAction(this,
                            {"askAgain",
                             tr("Ask Again, Without the &Cache"),
                             "arrow-repeat",
                             {Qt::CTRL | Qt::SHIFT | Qt::Key_Return, Qt::CTRL | Qt::SHIFT | Qt::Key_Enter}},
                            [this] { run(CacheUse::AskAgain); })),
      m_stop(makeAction(this, {"stop", tr("&Stop"), {}, {Qt::Key_Escape}}, [this] { m_session.stop(); })) {
    m_run->setIcon(icon("play-fill", Colour::Pass));
    m_askAgain->setIconText(tr("Ask again"));
    m_stop->setIcon(icon("stop-fill", Colour::Fail));
    m_stop->setEnabled(false);
    auto* samples = new QSpinBox;
    samples->setObjectName("samples");
    samples->setRange(1, maxSamples);
    samples->setToolTip(tr("Independent solutions, which vote on the answer"));
    connect(samples, &QSpinBox::valueChanged, &session, &Session::setSamples);
    connect(&session, &Session::samplesChanged, samples, [&session, samples] { samples->setValue(session.samples()); });
    auto* label = new QLabel(tr("S&amples"));
    label->setBuddy(samples);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(label);
    row->addWidget(samples);
    // Side by side, each template has its own number.
    connect(&session, &Session::comparingChanged, samples, [&session, samples, label] {
        samples->setVisible(!session.isComparing());
        label->setVisible(!session.isComparing());
    });
    for (QAction* action : menuActions()) {
        QToolButton* button = buttonFor(action, true);
        button->setAutoRaise(false);
        button->setIconSize({20, 20});
        button->setMinimumWidth(fontMetrics().averageCharWidth() * 11);
        row->addWidget(button);
    }

    const auto showBusy = [this] {
        enableActions();
        if (!m_session.solver.isBusy() && std::exchange(m_downloading, false)) {
            m_message->clear();
        }
    };
    connect(&session.solver, &Solver::busyChanged, this, showBusy);
    connect(&session.edits, &EditRunner::busyChanged, this, showBusy);
    connect(&session.sideBySide, &SideBySide::changed, this, showBusy);
    connect(&session, &Session::runRequested, m_message, &MessageBar::clear);
    connect(&session, &Session::downloadNeeded, this, &RunBar::offerDownload);
    connect(&session.solver, &Solver::failed, this, &RunBar::showFailure);
    connect(&session.solver, &Solver::downloaded, &session, [&session] { session.run(); });
    connect(&session.solver, &Solver::downloadProgressed, this,
            [this](qint64 done, qint64 total) { showDownloadProgress(*m_message, done, total); });
}

QAction* RunBar::modelSettingsAction() const {
    return m_picker->settingsAction();
}

void RunBar::run(CacheUse cache) {
    // The question runs by itself when its model has arrived.
    if (!m_downloading || !missingDownload(m_session.modelChoice())) {
        m_session.run(cache);
    }
}

void RunBar::showEvent(QShowEvent* /*event*/) {
    enableActions();
}

void RunBar::hideEvent(QHideEvent* /*event*/) {
    enableActions();
}

void RunBar::enableActions() {
    m_run->setEnabled(!isHidden());
    m_askAgain->setEnabled(!isHidden());
    m_stop->setEnabled(!isHidden() && m_session.isBusy());
}

void RunBar::offerDownload(const HubModel& model) {
    const auto start = [this, model] {
        m_message->say(Kind::Note, tr("Downloading %1. Your question runs when it has arrived.").arg(model.title),
                       {{tr("Cancel"), [this] { m_session.solver.stop(); }}});
        m_message->setProgress(0, tr("Connecting…"));
        m_downloading = true;
        m_session.solver.download(model);
    };
    m_message->say(Kind::Note,
                   tr("The local model, %1 (%2), has to be downloaded once from huggingface.co. After that it needs no "
                      "network or account.")
                       .arg(model.title, model.licence),
                   {{tr("Download %1").arg(downloadSize(model.bytes)), start},
                    {tr("Use a file that I have…"), [this] { m_picker->browseForModelFile(); }}});
}

void RunBar::showFailure(const QString& message) {
    m_message->say(Kind::Problem, message, {{tr("Try again"), [this] { m_session.run(); }}});
}

} // namespace pal::ui
