#include "ui/compare/contender_pane.h"

#include "core/explain/hints.h"
#include "core/prompt/library.h"
#include "core/solve/repair.h"
#include "core/solve/spending.h"
#include "ui/editors/program_editor.h"
#include "ui/explain/sum_marks.h"
#include "ui/panes/big_answer.h"
#include "ui/widgets/actions.h"

#include <QComboBox>
#include <QEvent>
#include <QFileDialog>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace pal::ui {
namespace {

QString whatToExpect(std::optional<Method> method) {
    return method == Method::Direct           ? ContenderPane::tr("The model answers at once, with no working.")
           : method == Method::ChainOfThought ? ContenderPane::tr("The model reasons in words and does its own sums. "
                                                                  "Each sum is checked here.")
           : method == Method::React
               ? ContenderPane::tr("The model writes a program, sees what it prints, and goes on.")
           : method == Method::Chain ? ContenderPane::tr("Each stage does a part, and passes its value on.")
           : method == Method::Pal   ? ContenderPane::tr("The model writes a program, and running it does the sums.")
                                     : ContenderPane::tr("The model answers as this template asks.");
}

} // namespace

ContenderPane::ContenderPane(Session& session, Contender& contender)
    : Pane({}), m_session(session), m_contender(contender), m_templates(new QComboBox),
      m_answer(new BigAnswer("contenderAnswer")), m_views(new QStackedWidget),
      m_prose(new TextView("contenderReply", tr("Reply"))), m_program(new ProgramEditor),
      m_reveal(new QPushButton(icon("eye"), tr("Reveal"))),
      m_open(makeAction(
          this, {"openContender", tr("Open in the five panes, to step through"), "box-arrow-up-right"}, [this] {
              const Contender::Choice choice = m_contender.choice();
              m_session.reopen(Recording(*m_contender.solver.recording()), choice.text ? QString() : choice.name);
          })) {
    setObjectName("contender");
    m_templates->setObjectName("contenderTemplate");
    m_templates->setAccessibleName(tr("Template"));
    m_templates->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_templates->setMinimumContentsLength(8);
    m_templates->setMinimumWidth(1);
    QAction* remove = makeAction(this, {"removeContender", tr("Remove this column"), "x-lg"},
                                 [this] { m_session.sideBySide.remove(&m_contender); });
    remove->setEnabled(session.sideBySide.contenders().size() > 2);
    header()->addWidget(m_templates);
    header()->addWidget(buttonFor(remove));

    m_prose->setFont(readingFont(font()));
    m_program->setObjectName("contenderProgram");
    m_program->setReadOnly(true);
    m_program->setWorkingSource([this](int line) { return m_contender.playback.workingOn(line); });
    for (QWidget* view : QList<QWidget*>{m_empty, m_prose, m_program}) {
        m_views->addWidget(view);
    }
    (new QVBoxLayout(m_empty))->addWidget(m_reveal, 0, Qt::AlignCenter);
    m_spending->setObjectName("contenderSpending");
    m_author->setObjectName("contenderAuthor");
    auto* facts = new QVBoxLayout;
    facts->addWidget(m_spending);
    facts->addWidget(m_author);
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(gap, smallGap, smallGap, smallGap);
    footer->addLayout(facts, 1);
    m_open->setIconText(tr("Open"));
    footer->addWidget(buttonFor(m_open, true));
    body()->addWidget(m_answer);
    body()->addWidget(m_views, 1);
    body()->addWidget(m_remark);
    body()->addLayout(footer);

    connect(m_templates, &QComboBox::activated, this, &ContenderPane::chooseTemplate);
    connect(m_reveal, &QPushButton::clicked, this, [this] { m_contender.attempts.conceal(false); });
    connect(&contender, &Contender::methodChanged, this, &ContenderPane::listTemplates);
    connect(&contender.attempts, &AttemptList::currentChanged, this, &ContenderPane::refresh);
    connect(&session, &Session::inputsChanged, this, &ContenderPane::refresh);
    connect(&contender.playback, &Playback::replayChanged, m_program, &ProgramEditor::forgetWorkingRows);
    connect(&contender.solver, &Solver::busyChanged, this, [this] {
        m_failure.clear();
        refresh();
    });
    connect(&contender.solver, &Solver::statusChanged, this, [this](const QString& status) {
        if (status != std::exchange(m_status, status)) {
            refresh();
        }
    });
    connect(&contender.solver, &Solver::failed, this, [this](const QString& message) {
        m_failure = message;
        refresh();
    });
    listTemplates();
}

void ContenderPane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) {
        m_prose->setFont(readingFont(font()));
    }
}

void ContenderPane::listTemplates() {
    const Contender::Choice& choice = m_contender.choice();
    setTitle(m_contender.method() ? methodTitle(*m_contender.method()) : tr("Template"));
    m_templates->clear();
    for (const QString& name : shippedTemplateNames()) {
        m_templates->addItem(name, name);
    }
    m_templates->addItem(tr("your own"), QString(""));
    m_templates->setItemData(m_templates->count() - 1, tr("The one on the Solve page"), Qt::ToolTipRole);
    m_templates->addItem(tr("a file…"));
    const qsizetype known = choice.isOwn() ? m_templates->count() - 2 : shippedTemplateNames().indexOf(choice.name);
    if (choice.text || known < 0) {
        m_templates->insertItem(0, QFileInfo(choice.name).fileName(), false);
    }
    m_templates->setCurrentIndex(choice.text || known < 0 ? 0 : static_cast<int>(known));
    refresh();
}

void ContenderPane::chooseTemplate(int index) {
    const QVariant name = m_templates->itemData(index);
    if (name.typeId() == QMetaType::QString) {
        m_contender.choose({name.toString()});
    } else if (name.isNull()) {
        const QString path = QFileDialog::getOpenFileName(window(), tr("Compare a Template"), {},
                                                          tr("Templates (*.pal *.txt);;All files (*)"));
        path.isEmpty() ? listTemplates() : m_contender.choose({path});
    }
}

void ContenderPane::refresh() {
    const AttemptList& attempts = m_contender.attempts;
    const Entry* current = attempts.current();
    const Entry entry = current != nullptr ? *current : Entry();
    const Attempt& attempt = entry.attempt;
    const bool isBusy = m_contender.solver.isBusy();
    const bool isHidden = current != nullptr && attempts.isConcealed();
    const bool isWriting = entry.stage == Entry::Stage::Writing;
    m_answer->showEntry(current, isHidden, current != nullptr && !m_session.isAnsweredBy(entry));

    m_reveal->setVisible(isHidden);
    m_empty->setText(isHidden ? QString() : isBusy ? m_status : whatToExpect(m_contender.method()));
    if (isHidden || attempt.reply.text.isEmpty()) {
        m_views->setCurrentWidget(m_empty);
    } else if (attempt.program.isEmpty()) {
        const QString prose = attempt.reply.text.trimmed();
        QList<Sum> sums = checkSums(prose);
        // Its last digits may be still to come.
        sums.removeIf([&](const Sum& sum) { return isWriting && sum.start + sum.length + 2 > prose.size(); });
        m_views->setCurrentWidget(m_prose);
        m_prose->setRuns(markedSums(prose, sums), isWriting);
    } else {
        m_views->setCurrentWidget(m_program);
        m_program->setLanguage(entry.environment.language);
        if (attempt.program != m_program->text()) {
            isWriting ? m_program->follow(attempt.program) : m_program->load(attempt.program);
        }
        m_program->markError(attempt.execution.error.value_or(Fault()).line);
        m_program->markSuspects(attempt.hints);
    }

    QList<Attempt> all;
    std::ranges::transform(attempts.entries(), std::back_inserter(all), &Entry::attempt);
    m_spending->setText(describeSpending(all).join("; "));
    m_author->setText(entry.author.isEmpty() ? QString() : tr("by %1").arg(entry.author));
    m_open->setEnabled(!isBusy && !isHidden && m_contender.solver.recording() &&
                       !m_contender.solver.recording()->replies.isEmpty());
    showRemark(isHidden ? Entry() : entry);
}

void ContenderPane::showRemark(const Entry& entry) {
    using Kind = MessageBar::Kind;
    const Attempt& attempt = entry.attempt;
    m_remark->clear();
    if (!m_failure.isEmpty()) {
        m_remark->say(Kind::Problem, m_failure);
    } else if (entry.stage != Entry::Stage::Done) {
        return;
    } else if (attempt.execution.error) {
        m_remark->say(attempt.execution.outcome == Outcome::Cancelled ? Kind::Note : Kind::Problem,
                      abridged(describeError(attempt.execution, attempt.program), 240));
    } else if (!attempt.hints.isEmpty()) {
        m_remark->say(Kind::Doubt, describeHints(attempt.hints.mid(0, 2)));
    } else if (const QList<Sum> sums = entry.isProse ? checkSums(attempt.reply.text) : QList<Sum>(); !sums.isEmpty()) {
        m_remark->say(std::ranges::any_of(sums, &Sum::isSlip) ? Kind::Doubt : Kind::Note, describeSums(sums));
    }
}

} // namespace pal::ui
