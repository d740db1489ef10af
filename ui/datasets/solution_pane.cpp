#include "ui/datasets/solution_pane.h"

#include "core/eval/wording.h"
#include "core/solve/diff.h"
#include "ui/datasets/parts.h"
#include "ui/editors/code_editor.h"
#include "ui/widgets/labels.h"

#include <QApplication>
#include <QStackedLayout>

namespace pal::ui {
namespace {

constexpr qsizetype maxShown = TextView::maxCharacters / 2;

} // namespace

class ProgramView final : public CodeEditor {
public:
    using CodeEditor::CodeEditor;

    void shade(int line) {
        markerDeleteAll(StepLine);
        if (line > 0) {
            markerAdd(line - 1, StepLine);
            SendScintilla(SCI_ENSUREVISIBLEENFORCEPOLICY, line - 1);
        }
    }

    /// Shades the lines with this change. Those with the opposite one are not in this program.
    void shade(const QList<DiffLine>& lines, DiffLine::Change own) {
        markerDeleteAll(StepLine);
        int index = 0;
        for (const DiffLine& line : lines) {
            if (line.change == own) {
                markerAdd(index, StepLine);
            }
            index += line.change == own || line.change == DiffLine::Change::Same ? 1 : 0;
        }
    }
};

SolutionPane::SolutionPane(const char* name, const QString& title)
    : Pane(title), m_program(new ProgramView(name, title)),
      m_reply(makeProseView(QByteArray(name).append("Reply").constData(), title)), m_stack(new QStackedLayout),
      m_remark(new TextLabel({}, Colour::Accent)) {
    m_program->setReadOnly(true);
    m_stack->addWidget(m_reply);
    m_stack->addWidget(m_program);
    body()->addLayout(m_stack, 1);
    m_remark->setObjectName(QString(name) + "Remark");
    m_remark->setWordWrap(true);
    m_remark->setMargin(gap);
    m_remark->setMinimumWidth(1);
    m_remark->hide();
    body()->addWidget(m_remark);
}

void SolutionPane::showRow(const RowDetail& row, const QString& caption, Colour tint) {
    subtitle()->setColour(tint);
    subtitle()->setText(caption);
    const Attempt attempt = row.solution ? row.solution->deciding() : Attempt();
    if (const QString program = abridged(attempt.program, maxShown); program != m_program->text()) {
        m_program->load(program);
    }
    m_program->markError(attempt.execution.error ? attempt.execution.error->line : 0);
    if (!attempt.reply.text.isEmpty()) {
        m_reply->setRuns({{abridged(attempt.reply.text, maxShown)}});
    } else {
        m_reply->setRuns(
            {{row.solution ? tr("No reply came.") : tr("This row has not been asked yet."), Colour::Muted}});
    }
    m_stack->setCurrentIndex(attempt.program.isEmpty() ? 0 : 1);
}

void SolutionPane::markChanges(SolutionPane& before, SolutionPane& after) {
    using enum DiffLine::Change;
    QList<DiffLine> lines = diffLines(before.m_program->text(), after.m_program->text());
    if (std::ranges::none_of(
            lines, [](const DiffLine& line) { return line.change == Same && !line.text.trimmed().isEmpty(); })) {
        lines.clear();
    }
    before.m_program->shade(lines, Removed);
    after.m_program->shade(lines, Added);
}

void SolutionPane::remark(const QString& text, int line) {
    m_remark->setText(abridged(text, 400));
    m_remark->setVisible(!text.isEmpty());
    m_program->shade(line);
}

void SolutionPane::clear() {
    subtitle()->clear();
    m_remark->hide();
    m_program->load({});
    m_reply->setRuns({});
    m_stack->setCurrentWidget(m_reply);
}

TextView::Run explanationOf(const RowSummary& row) {
    const QString verdict = verdictTitle(row.verdict) + '.';
    return {row.explanation.isEmpty() ? verdict : verdict + ' ' + abridged(row.explanation, 1000),
            row.verdict == Verdict::Pending ? Colour::Muted : colourOf(row.verdict)};
}

QList<TextView::Run> inputsOf(const RunRow& row) {
    const qsizetype share = maxShown / std::max<qsizetype>(1, row.inputs.size());
    QList<TextView::Run> runs{{abridged(row.inputs.value("question"), share)}};
    for (const auto& [name, value] : row.inputs.asKeyValueRange()) {
        if (name != "question") {
            runs << TextView::Run{"\n\n" + name + '\n', Colour::Muted} << TextView::Run{abridged(value, share)};
        }
    }
    return runs;
}

TextView* makeProseView(const char* name, const QString& accessibleName) {
    auto* view = new TextView(name, accessibleName);
    view->setFont(QApplication::font());
    return view;
}

} // namespace pal::ui
