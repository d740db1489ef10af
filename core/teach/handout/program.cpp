#include "core/teach/handout/program.h"

#include "core/html/coloured_code.h"
#include "core/prompt/code_lines.h"
#include "core/trace/step.h"

#include <QObject>

namespace pal::handout {
namespace {

constexpr qsizetype tableHead = 20;
constexpr qsizetype tableTail = 5;

void writeRemark(Page& page, const Remark& remark) {
    constexpr qsizetype mostCharacters = 2000;
    page << "<p class='text remark " << remark.style << "'>" << clipped(remark.text, mostCharacters) << "</p>";
}

void writeCode(Page& page, const QString& program, Language language, const QList<Remark>& remarks) {
    const QStringList lines = splitLines(clipped(program));
    const ColouredCode code(lines.join('\n'), language);
    page << "<div class=listing><div class=code>";
    for (int line = 1; line <= code.lineCount(); ++line) {
        page << "<div class=line data-line=" << QString::number(line)
             << "><code style=--indent:" << QString::number(indentOf(lines.value(line - 1))) << ">";
        code.write(page, line);
        page << "</code></div>";
        for (const Remark& remark : remarks) {
            if (remark.line == line) {
                writeRemark(page, remark);
            }
        }
    }
    page << "</div>";
    for (const Remark& remark : remarks) {
        if (remark.line < 1 || remark.line > code.lineCount()) {
            writeRemark(page, remark);
        }
    }
    page << "</div>";
}

void writeControls(Page& page) {
    const auto button = [&](const char* move, const QString& name, const char* face) {
        page << "<button data-move=" << move << " title=\"" << name << "\" aria-label=\"" << name
             << "\"><svg viewBox='0 0 16 16' aria-hidden=true><path d='" << face << "'/></svg></button>";
    };
    page << "<div class='live controls'>";
    button("first", QObject::tr("First step"), "M4 3v10M12 3L7 8l5 5");
    button("back", QObject::tr("Step back (←)"), "M10 3L5 8l5 5");
    button("on", QObject::tr("Step on (→)"), "M6 3l5 5-5 5");
    button("last", QObject::tr("Last step"), "M12 3v10M4 3l5 5-5 5");
    page << "<input type=range aria-label=\"" << QObject::tr("Step") << "\"><span class='quiet place'></span></div>";
}

void writeState(Page& page) {
    page << "<div class='live state'><p class=happened aria-live=polite></p><h5>" << QObject::tr("Variables")
         << "</h5><table class=variables></table><div class=printed><h5>" << QObject::tr("Output")
         << "</h5><pre class=output></pre></div></div>";
}

void writeTable(Page& page, const Record& record, bool givesAnswer) {
    page << "<div class='still" << (givesAnswer ? " secret" : "") << "'><table class=steps><thead><tr><th>"
         << QObject::tr("Step") << "<th>" << QObject::tr("Line") << "<th>" << QObject::tr("What happens") << "<tbody>";
    std::size_t expected = 0;
    for (qsizetype at = 0; at < record.steps.size(); ++at) {
        const Record::Step& step = record.steps[at];
        if (at >= tableHead && at < record.steps.size() - tableTail) {
            continue;
        }
        if (step.index != expected) {
            page << "<tr><td><td><td class=quiet>" << QObject::tr("… %L1 more").arg(step.index - expected);
        }
        expected = step.index + 1;
        page << "<tr><td>" << QString("%L1").arg(step.index + 1) << "<td>" << QString::number(step.line) << "<td>"
             << step.happened;
    }
    page << "</table></div>";
}

} // namespace

void writeProgram(Page& page, const Attempt& attempt, Language language, const QList<Remark>& remarks, Start start) {
    const Execution& execution = attempt.execution;
    if (!execution.trace || execution.trace->size() == 0) {
        writeCode(page, attempt.program, language, remarks);
        return;
    }
    const Record record = recordOf(execution, start);
    page << "<div class=stepper data-record=\"" << record.json << "\">";
    writeControls(page);
    page << "<div class=panes>";
    writeCode(page, attempt.program, language, remarks);
    writeState(page);
    writeTable(page, record, execution.answer.has_value());
    page << "</div>";
    if (const auto kept = static_cast<std::size_t>(record.steps.size()); kept < execution.trace->size()) {
        page << "<p class='quiet cut'>"
             << QObject::tr("This page holds %L1 of the %L2 steps, from the start and the end.")
                    .arg(kept)
                    .arg(execution.trace->size())
             << "</p>";
    }
    if (const std::string cut = trace::explainCut(*execution.trace); !cut.empty()) {
        page << "<p class='quiet cut'>" << QString::fromStdString(cut) << "</p>";
    }
    page << "</div>";
}

} // namespace pal::handout
