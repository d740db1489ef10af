#include "ui/datasets/row_banner.h"

#include "core/answer/grade.h"
#include "core/eval/row_divergence.h"
#include "core/eval/wording.h"
#include "core/solve/answer.h"
#include "ui/datasets/desk.h"
#include "ui/session/session.h"

#include <QAction>

namespace pal::ui {

RowBanner::RowBanner(Desk& desk, MessageBar& bar) : m_desk(desk), m_bar(bar) {
    connect(&desk, &Desk::rowRequested, this, [this](RunId id, int number) {
        m_desk.chores.await(m_desk.store.row(id, number), [this, id](const RowDetail& row) {
            if (const Run* run = m_desk.runs.find(id)) {
                open(Run(*run), row);
            }
        });
    });
    connect(&desk.session.attempts, &AttemptList::currentChanged, this, &RowBanner::say);
    connect(&desk.session, &Session::inputsChanged, this, [this] {
        if (m_row && m_desk.session.inputs().value("question") != m_row->recording.inputs.value("question")) {
            m_row.reset();
            m_bar.clear();
        }
    });
}

void RowBanner::open(const Run& run, const RowDetail& row) {
    if (row.recording.replies.isEmpty()) {
        m_desk.chores.say(tr("Row %1 has no reply yet, so there is nothing to step through.").arg(row.row.number));
        return;
    }
    swapEdits(row.recording.inputs.value("question"));
    m_desk.session.reopen(row.recording, m_desk.originOf(run.settings.templateName));
    m_desk.session.setWorked(isWorkedInPython(row) ? QString() : workedText(row));
    m_run = run.id;
    m_cameFrom = m_desk.runs.currentId();
    m_check = run.settings.check;
    m_row = row;
    m_said.clear();
    say();
}

/// The user's edits of one row would be graded by the next row's label, so they wait until it is opened again.
void RowBanner::swapEdits(const QString& question) {
    Session& session = m_desk.session;
    const QString left = m_row ? m_row->recording.inputs.value("question") : question;
    for (const Entry& entry : QList(session.attempts.entries())) {
        if (left != question && entry.isEdit && !entry.isWhatIf && entry.follows == 0 &&
            entry.inputs.value("question") == left) {
            m_editsAside[left].append({entry.attempt.program, entry.inputs, entry.partOf});
            session.attempts.remove(entry.id);
        }
    }
    for (const auto& [program, inputs, partOf] : m_editsAside.take(question)) {
        session.edits.restore(program, inputs, partOf);
    }
}

void RowBanner::say() {
    // Once dismissed, it stays away until another row is opened.
    if (!m_row || (!m_said.isEmpty() && m_bar.isHidden())) {
        return;
    }
    if (const QString text = wording(); text != std::exchange(m_said, text)) {
        m_bar.say(MessageBar::Kind::Note, text,
                  {{tr("Next failure"), [this] { openNextFailure(); }},
                   {tr("Rerun all rows"),
                    [this] {
                        goBack();
                        m_desk.actions.rerun->trigger();
                    }},
                   {tr("Back to the run"), [this] { goBack(); }}});
    }
}

QString RowBanner::wording() const {
    const RowSummary& summary = m_row->summary;
    const QString row = tr("Row %1 of run %2").arg(summary.number).arg(m_run);
    const std::optional<Label> label = m_row->row.labelAfter(summary.mark);
    if (!label || !m_check.isEmpty()) {
        return tr("%1: %2. %3")
            .arg(row, verdictTitle(summary.verdict), abridged(summary.explanation.simplified(), 160));
    }
    const QString text = tr("%1 has the label %2.").arg(row, abridged(summary.target, 80));
    const Entry* shown = m_desk.session.attempts.current();
    if (shown == nullptr || !shown->attempt.execution.answer) {
        return text;
    }
    return text + ' ' +
           (grade(answerToGrade(shown->attempt), *label).correct ? tr("This answer is right.")
            : shown->isProse                                     ? tr("This answer is wrong.")
                             : tr("This answer is wrong. Mend the program, and add it as an example."));
}

void RowBanner::goBack() {
    emit backRequested();
    m_desk.runs.select(m_cameFrom);
}

void RowBanner::openNextFailure() {
    const RowQuery failures{{Verdict::Wrong, Verdict::Failed}};
    m_desk.chores.await(m_desk.store.rowNumbers(m_run, failures),
                        [this, run = m_run, number = m_row ? m_row->row.number : 0](const QList<int>& numbers) {
                            if (const auto next = std::ranges::upper_bound(numbers, number); next != numbers.end()) {
                                emit m_desk.rowRequested(run, *next);
                            } else {
                                m_desk.chores.say(tr("Run %1 has no failure after row %2.").arg(run).arg(number));
                                emit backRequested();
                            }
                        });
}

} // namespace pal::ui
