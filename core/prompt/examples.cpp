#include "core/prompt/examples.h"

#include "core/prompt/chain.h"
#include "core/prompt/header.h"
#include "core/prompt/notes.h"
#include "core/prompt/outline.h"
#include "core/prompt/placeholders.h"

#include <QRegularExpression>

namespace pal {
namespace {

bool isBlank(const QString& line) {
    return QStringView(line).trimmed().isEmpty();
}

/// What stands round {question} shows where an example's own question starts and ends.
struct Frame {
    QRegularExpression opening; ///< Such as "Q:".
    QString closing;            ///< The rest of its line, or else the next line, such as "# Solution".
};

/// Matches that text at the start of a line, with any number in place of its own: "Question 4:".
QRegularExpression markerPattern(const QString& text) {
    static const QRegularExpression number(R"(\d+)");
    constexpr qsizetype maxCharacters = 200;
    QStringList parts = text.left(maxCharacters).split(number);
    std::ranges::transform(parts, parts.begin(), qOverload<const QString&>(QRegularExpression::escape));
    return QRegularExpression("^[ \\t]*" + parts.join("\\d+"), QRegularExpression::MultilineOption);
}

bool isCode(LineKind kind) {
    return kind == LineKind::Statement || kind == LineKind::Continuation;
}

/// Instructions also repeat labels and rules, but hold no program and come to no answer.
bool isWorked(const Example& example) {
    static const QRegularExpression answer(R"(\d|\banswer is\b|^\W*A\W*:)", QRegularExpression::MultilineOption);
    return example.expected || classifyLines(example.reply.split('\n')).contains(LineKind::Statement) ||
           example.reply.contains(answer);
}

class Finder {
public:
    explicit Finder(const QStringList& written) : m_written(written), m_body{headerLength(written), written.size()} {
        std::ranges::transform(written, std::back_inserter(m_lines), switchedOn);
    }

    Examples find() {
        Examples found;
        if (!findQuestion(found.questionLine)) {
            return found;
        }
        QList<qsizetype> turns = startsIn(m_body, [](const QString& line) { return roleOfLine(line) == Role::User; });
        if (namesMethod(m_written, Method::React)) {
            turns.removeIf([this](qsizetype line) { return m_lines.value(line + 1).startsWith(u"Observation:"); });
        }
        found.areTurns = !turns.isEmpty();
        found.ask = {found.questionLine, found.questionLine + 1};
        divide(turns, m_body.end, found);
        if (found.all.isEmpty()) {
            findFlat(found);
        }
        return found;
    }

private:
    bool findQuestion(qsizetype& line) {
        for (line = m_body.end; line-- > m_body.first;) {
            const QList<Placeholder> found = m_written[line].contains(u"question")
                                                 ? findPlaceholders(m_written[line], {"question"})
                                                 : QList<Placeholder>();
            if (!found.isEmpty() && !isNote(m_written[line])) {
                m_before = m_lines[line].first(found[0].start).trimmed();
                m_after = m_lines[line].sliced(found[0].start + found[0].length).trimmed();
                return true;
            }
        }
        line = 0;
        return false;
    }

    template <typename Test>
    [[nodiscard]] QList<qsizetype> startsIn(LineRange range, const Test& isStart) const {
        QList<qsizetype> starts;
        for (qsizetype line = range.first; line < range.end; ++line) {
            if (isStart(m_lines[line])) {
                starts.append(line);
            }
        }
        return starts;
    }

    [[nodiscard]] qsizetype textAbove(qsizetype line, qsizetype limit) const {
        while (--line >= limit && isBlank(m_lines[line])) {
        }
        return line;
    }

    /// Flat examples may fill the whole body, or stand in the same turn as the question.
    void findFlat(Examples& found) const {
        static const QRegularExpression usualMarker(R"(^[#*\s]*(Q|Question|Problem) ?\d*\**:)");
        // Or the opening of the string that each question stands in.
        static const QRegularExpression heading(R"(^(?!</)\W*example ?\d*\W*$|^"""\s*$)",
                                                QRegularExpression::CaseInsensitiveOption);
        const LineRange range = found.areTurns ? LineRange{found.ask.first + 1, found.ask.end} : m_body;
        // The marker is on the question's line, or on a line above it, as with a heading or a docstring.
        QList<QRegularExpression> markers;
        if (!m_before.isEmpty() && !m_before.contains(R"(""")") && !m_before.contains("'''")) {
            markers.append(markerPattern(m_before));
        }
        markers.append(usualMarker);
        for (qsizetype line = found.questionLine, tried = 0; tried < 3; ++tried) {
            if (line = textAbove(line, range.first); line >= range.first && !isFence(m_lines[line])) {
                markers.append(markerPattern(m_lines[line].section('{', 0, 0).trimmed()));
            }
        }
        for (const QRegularExpression& marker : markers) {
            QList<qsizetype> starts =
                startsIn(range, [&](const QString& line) { return marker.match(line).capturedLength() > 0; });
            const auto next = std::ranges::upper_bound(starts, found.questionLine);
            constexpr qsizetype nearLines = 8;
            if (starts.size() < 2 || next == starts.begin() || found.questionLine - next[-1] > nearLines) {
                continue;
            }
            // Further inputs, such as a table, may stand above each question.
            const QRegularExpression higher = higherMarker(next[-1], range.first);
            if (const auto earlier =
                    startsIn(range, [&](const QString& line) { return higher.match(line).capturedLength() > 0; });
                earlier.size() == starts.size()) {
                starts = earlier;
            }
            for (qsizetype limit = range.first; qsizetype & start : starts) {
                const qsizetype above = textAbove(start, limit);
                const qsizetype floor = std::exchange(limit, start + 1);
                start = above >= floor && heading.match(m_lines[above]).hasMatch() ? above : start;
            }
            Examples flat{.questionLine = found.questionLine};
            divide(starts, range.end, flat);
            if (std::ranges::any_of(flat.all, isWorked)) {
                found = flat;
                return;
            }
        }
        if (!found.areTurns) {
            found.ask = {found.questionLine, m_body.end};
        }
    }

    /// The label of the topmost input that stands just above a line. It matches nothing if there is none.
    [[nodiscard]] QRegularExpression higherMarker(qsizetype line, qsizetype limit) const {
        static const QRegularExpression input(R"(^([^{=(]*)\{\{? ?[\w.-]+ ?\}\}?\s*$)");
        QString label;
        for (QRegularExpressionMatch match;
             (line = textAbove(line, limit)) >= limit && (match = input.match(m_lines[line])).hasMatch();) {
            label = match.captured(1).trimmed();
            if (label.isEmpty() && (line = textAbove(line, limit)) >= limit) {
                label = m_lines[line].trimmed();
            }
        }
        return label.isEmpty() ? QRegularExpression() : markerPattern(label);
    }

    void divide(const QList<qsizetype>& starts, qsizetype end, Examples& found) const {
        QList<LineRange> units;
        for (qsizetype at = 0; at < starts.size(); ++at) {
            const LineRange unit{starts[at], starts.value(at + 1, end)};
            (unit.contains(found.questionLine) ? found.ask : units.emplace_back()) = unit;
        }
        const Frame frame = frameOf(found);
        const auto isSystem = [](const QString& line) { return roleOfLine(line) == Role::System; };
        for (qsizetype at = 0; at < units.size(); ++at) {
            LineRange unit = units[at];
            if (found.areTurns) {
                unit.end = startsIn(unit, isSystem).value(0, unit.end);
            } else if (units.size() == 1 || tailOf(units[at == 0 ? 1 : 0]) == units[at == 0 ? 1 : 0].end) {
                unit.end = tailOf(unit);
            }
            if (auto example = read(unit, frame, found.areTurns)) {
                found.all.append(std::move(*example));
            }
        }
    }

    /// Where text starts that follows the program after a gap. Unless other examples end so too, it is instructions.
    [[nodiscard]] qsizetype tailOf(LineRange unit) const {
        const QList<LineKind> kinds = classifyLines(m_lines.sliced(unit.first, unit.size()));
        if (!kinds.contains(LineKind::Statement)) {
            return unit.end;
        }
        qsizetype tail = unit.end;
        for (qsizetype line = unit.end - 1; line > unit.first; --line) {
            const LineKind kind = kinds[line - unit.first];
            if (isCode(kind) || kind == LineKind::Unclear || isFence(m_lines[line]) || expectationIn(m_lines[line])) {
                break;
            }
            tail = kind != LineKind::Blank && isBlank(m_lines[line - 1]) ? line : tail;
        }
        return tail;
    }

    [[nodiscard]] Frame frameOf(const Examples& found) const {
        const qsizetype above = textAbove(found.questionLine, found.ask.first + (found.areTurns ? 1 : 0));
        const bool labelAbove = m_before.isEmpty() && above >= found.ask.first + (found.areTurns ? 1 : 0);
        Frame frame{markerPattern(labelAbove ? m_lines[above].trimmed() : m_before), m_after};
        for (qsizetype line = found.questionLine + 1; frame.closing.isEmpty() && line < found.ask.end; ++line) {
            frame.closing =
                isBlank(m_lines[line]) || isNote(m_lines[line]) ? QString() : '\n' + m_lines[line].trimmed();
        }
        frame.closing = frame.closing.section('{', 0, 0);
        return frame;
    }

    [[nodiscard]] QString sentText(LineRange range) const {
        QStringList sent = m_lines.sliced(range.first, range.size());
        sent.removeIf([](const QString& line) { return expectationIn(line).has_value(); });
        return sent.join('\n');
    }

    /// Without a cue, a flat question ends at its first gap or line of code.
    static qsizetype endOfBareQuestion(const QString& text, qsizetype start) {
        static const QRegularExpression label(R"(^\W*(A|Answer|Solution|Program|Code)\W*(:|$))");
        const QStringList lines = text.sliced(start).split('\n');
        const QList<LineKind> kinds = classifyLines(lines.sliced(1));
        qsizetype end = start + lines[0].size();
        for (qsizetype at = 0; at < kinds.size(); ++at) {
            const QString& line = lines[at + 1];
            const bool goesOn = (kinds[at] == LineKind::Prose || kinds[at] == LineKind::Unclear) && !isFence(line) &&
                                !label.match(line).hasMatch();
            if (!goesOn && !isBlank(text.sliced(start, end - start))) {
                break;
            }
            end += line.size() + 1;
        }
        return end;
    }

    [[nodiscard]] std::optional<Example> read(LineRange unit, const Frame& frame, bool isTurns) const {
        Example example{.lines = unit, .lastLine = unit.first, .enabled = !isSwitchedOff(m_written[unit.first])};
        for (qsizetype line = unit.first; line < unit.end; ++line) {
            if (const auto expected = expectationIn(m_lines[line])) {
                example.expected = expected;
                example.expectedLine = line;
            } else if (!isBlank(m_lines[line])) {
                example.lastLine = line;
            }
        }
        const qsizetype assistant =
            startsIn(unit, [](const QString& line) { return roleOfLine(line) == Role::Assistant; }).value(0, -1);
        if (isTurns && assistant < 0) {
            return std::nullopt;
        }
        const QString text = sentText(isTurns ? LineRange{unit.first + 1, assistant} : unit);
        const qsizetype start = std::max<qsizetype>(0, frame.opening.match(text).capturedEnd());
        qsizetype end = isBlank(frame.closing) ? -1 : text.indexOf(frame.closing, start);
        end = end >= 0 ? end : isTurns ? text.size() : endOfBareQuestion(text, start);
        example.question = text.sliced(start, end - start).trimmed();
        if (isTurns) {
            example.replyLine = assistant + 1;
            example.reply = sentText({assistant + 1, unit.end});
        } else if (m_after.startsWith(R"(""")") || m_after.startsWith("'''") || frame.closing.trimmed() == R"(""")") {
            example.replyLine = unit.first; // The question is the program's docstring.
            example.reply = text;
        } else if (m_after.endsWith(':') && QStringView(text).sliced(end).startsWith(m_after)) {
            example.replyLine = unit.first + QStringView(text).first(end).count('\n');
            example.reply = text.sliced(end + m_after.size());
        } else {
            const qsizetype lineEnd = text.indexOf('\n', end);
            example.reply = lineEnd < 0 ? QString() : text.sliced(lineEnd + 1);
            example.replyLine = std::min(example.lastLine, unit.first + QStringView(text).first(end).count('\n') + 1);
        }
        return example;
    }

    const QStringList& m_written;
    QStringList m_lines; ///< With every example switched on.
    LineRange m_body;
    QString m_before; ///< On the question's line.
    QString m_after;
};

void shift(LineRange& range, qsizetype by) {
    range = {range.first + by, range.end + by};
}

Examples findInStage(const QStringList& lines, const StageSection& stage) {
    const qsizetype by = stage.lines.first;
    Examples found = stage.uses.isEmpty() ? Finder(lines.sliced(by, stage.lines.size())).find() : Examples();
    shift(found.ask, by);
    found.questionLine += by;
    for (Example& example : found.all) {
        shift(example.lines, by);
        example.replyLine += by;
        example.lastLine += by;
        example.expectedLine = example.expectedLine ? std::optional(*example.expectedLine + by) : std::nullopt;
    }
    return found;
}

} // namespace

Examples findExamples(const QStringList& lines) {
    const QList<StageSection> stages = findStages(lines);
    Examples found = stages.isEmpty() ? Finder(lines).find() : findInStage(lines, stages.first());
    for (const StageSection& stage : stages.mid(1)) {
        found.all << findInStage(lines, stage).all;
    }
    return found;
}

QStringList exampleQuestions(const QString& templateText) {
    QStringList questions;
    for (const Examples found = findExamples(splitLines(templateText)); const Example& example : found.all) {
        if (example.enabled) {
            questions.append(example.question);
        }
    }
    return questions;
}

} // namespace pal
