#include "ui/optimise/optimise_dialog.h"

#include "core/optimise/report.h"
#include "ui/datasets/desk.h"
#include "ui/optimise/review.h"
#include "ui/widgets/file_dialogs.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QProgressBar>
#include <QPushButton>

namespace pal::ui {

OptimiseDialog::OptimiseDialog(Desk& desk, const Subject& subject, QWidget* parent)
    : QDialog(parent), m_desk(desk), m_templateName(subject.settings.templateName), m_column(new QVBoxLayout(this)),
      m_form(new GoalForm(subject, desk.settings)), m_bar(new QProgressBar), m_doing(new ElidedLabel(Colour::Text)),
      m_message(new MessageBar("optimiseMessage")), m_buttons(new QDialogButtonBox(QDialogButtonBox::Close)),
      m_start(m_buttons->addButton(tr("&Start"), QDialogButtonBox::AcceptRole)) {
    setObjectName("optimiseDialog");
    setWindowTitle(tr("Optimise “%1”").arg(m_templateName));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* about = new TextLabel(tr("Runs some rows of “%1” with %2, and tries its right replies as examples. The best "
                                   "set is then tested against "
                                   "“%3” on rows that were kept apart. Your template is not changed.")
                                    .arg(subject.datasetName, subject.settings.model.spec, m_templateName));
    about->setWordWrap(true);
    m_bar->setAccessibleName(tr("Budget spent"));
    m_doing->setObjectName("optimiseProgress");
    m_start->setObjectName("startOptimising");
    m_buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    auto* setup = new QVBoxLayout(m_setup);
    setup->setContentsMargins({});
    setup->setSpacing(gap);
    for (QWidget* part : std::initializer_list<QWidget*>{about, m_form, m_doing, m_bar}) {
        setup->addWidget(part);
    }
    setup->addStretch();
    m_column->addWidget(m_setup, 1);
    m_column->addWidget(m_message);
    m_column->addWidget(m_buttons);
    m_start->setDefault(true);
    setBusy(false);
    resize(fontMetrics().averageCharWidth() * 88, fontMetrics().height() * 27);

    connect(m_start, &QPushButton::clicked, this, [this] { start(false); });
    connect(m_buttons, &QDialogButtonBox::rejected, this, &OptimiseDialog::reject);
}

void OptimiseDialog::reject() {
    m_desk.isOptimising ? m_work.stop() : QDialog::reject();
}

void OptimiseDialog::setBusy(bool busy) {
    m_desk.isOptimising = busy;
    m_form->setEnabled(!busy);
    m_start->setEnabled(!busy);
    m_doing->setVisible(busy);
    m_bar->setVisible(busy);
    m_buttons->button(QDialogButtonBox::Close)->setText(busy ? tr("Cancel") : tr("Close"));
}

void OptimiseDialog::showProgress(const QString& doing, const Bill& paid, const Bill& budget) {
    m_doing->setText(doing);
    m_bar->setRange(0, budget.calls);
    m_bar->setValue(paid.calls);
    m_bar->setFormat(billText(paid, budget));
}

QCoro::Task<> OptimiseDialog::start(bool fresh) {
    const std::stop_token gone = m_gone;
    const Watch watch{m_work.begin()};
    Goal goal = m_form->goal(watch.stop);
    goal.fresh = fresh;
    m_form->save();
    m_message->clear();
    setBusy(true);
    showProgress(tr("Reading the rows"), {}, goal.budget);
    const Result<Pursuit> pursuit = co_await startOptimising(m_desk.store, goal, watch);
    if (gone.stop_requested()) {
        co_return;
    }
    if (!pursuit) {
        setBusy(false);
        m_message->say(MessageBar::Kind::Problem, pursuit.error().message);
        co_return;
    }
    if (pursuit->paidBefore) {
        m_message->say(MessageBar::Kind::Note, tr("The same search was left unfinished, so it goes on."));
    }
    const Optimising how{m_desk.jobs, watch.stop, [&](const QString& doing, const Bill& paid) {
                             if (!gone.stop_requested()) {
                                 showProgress(doing, paid, goal.budget);
                             }
                         }};
    const Result<Optimised> result = co_await optimise(m_desk.store, *pursuit, how);
    if (gone.stop_requested()) {
        co_return;
    }
    setBusy(false);
    m_desk.runs.refresh();
    if (result) {
        review(*result);
        co_return;
    }
    m_message->say(watch.stop.stop_requested() ? MessageBar::Kind::Note : MessageBar::Kind::Problem,
                   tr("%1 With the same settings, Start goes on from here, now or later.").arg(result.error().message),
                   {{tr("Start anew"), [this] { start(true); }}});
}

void OptimiseDialog::review(const Optimised& result) {
    m_message->clear();
    m_setup->hide();
    delete std::exchange(m_start, nullptr);
    m_column->insertWidget(0, makeReview(result), 1);
    if (!result.test) {
        return;
    }
    QPushButton* compare = m_buttons->addButton(tr("&Compare the Test Runs"), QDialogButtonBox::ActionRole);
    QPushButton* save = m_buttons->addButton(tr("&Save as a New Template…"), QDialogButtonBox::AcceptRole);
    compare->setObjectName("compareTestRuns");
    save->setObjectName("saveOptimised");
    connect(compare, &QPushButton::clicked, this,
            [this, before = result.test->before.id, after = result.test->after.id] {
                m_desk.showComparison(before, after);
            });
    connect(save, &QPushButton::clicked, this, [this, text = result.pick.text] { saveAndOpen(text); });
    const QPoint centre = geometry().center();
    resize(fontMetrics().averageCharWidth() * 150, fontMetrics().height() * 34);
    move(pos() + centre - geometry().center());
}

void OptimiseDialog::saveAndOpen(const QString& text) {
    const QString folder = QFileInfo(m_desk.originOf(m_templateName)).path();
    const QString path = askWhereToSave(this, tr("Save as a New Template"), proposedPath(folder, m_templateName),
                                        tr("Templates (*.pal)"));
    if (path.isEmpty()) {
        return;
    }
    if (const Result<> written = writeNewTemplate(path, text); !written) {
        m_message->say(MessageBar::Kind::Problem, written.error().message);
        return;
    }
    accept();
    emit m_desk.templateMade(path);
}

} // namespace pal::ui
