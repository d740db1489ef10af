#include "core/solve/react_text.h"

#include "core/answer/final_answer.h"
#include "core/model/reply_text.h"
#include "core/prompt/outline.h"
#include "core/solve/fences.h"
#include "core/solve/repair.h"

#include <QObject>
#include <QRegularExpression>

#include <algorithm>

namespace pal {
namespace {

/// Matches such a word at the start of a line, numbered or in Markdown, with its colon.
QRegularExpression label(const char* words) {
    return QRegularExpression(QString(R"(^[ \t#*_>]{0,9}(?:%1) ?\d{0,3}[*_]{0,3}:[*_]{0,3} ?)").arg(words),
                              QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
}

const QRegularExpression& observed() {
    static const QRegularExpression pattern = label("observation");
    return pattern;
}

const QRegularExpression& modelSpeaks() {
    static const QRegularExpression pattern = label("thought|final answer");
    return pattern;
}

QString withoutInventions(const QString& reply) {
    static const QRegularExpression output = label("output|result");
    const QStringList lines = splitLines(withoutReasoning(reply));
    bool inFence = false;
    bool afterFence = false;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const QString& line = lines[at];
        if (isFence(line)) {
            afterFence = afterFence || inFence;
            inFence = !inFence;
        } else if (!inFence && (line.contains(observed()) ||
                                (afterFence && (line.contains(modelSpeaks()) || line.contains(output))))) {
            return lines.first(at).join('\n').trimmed();
        }
    }
    return reply;
}

QString finalAnswerIn(const QString& words) {
    const QList<Fence> fences = readFences(words).fences;
    if (!fences.isEmpty()) {
        return fences.first().code.trimmed();
    }
    const bool isStructure = words.startsWith('{') || words.startsWith('[') || words.startsWith('<');
    return isStructure ? words : finalAnswerOf("Final answer: " + words).value_or(words);
}

QString thoughtIn(QString words) {
    static const QRegularExpression labels = label("thought|action|code|program");
    return words.remove(labels).trimmed();
}

QString withMiddleLeftOut(const QByteArray& output) {
    constexpr qsizetype half = maxObservationCharacters / 2;
    const QString text = QString::fromUtf8(output);
    return text.size() <= maxObservationCharacters
               ? text
               : QString("%1\n[%2 characters are left out here. Print less.]\n%3")
                     .arg(text.first(half), QString::number(text.size() - 2 * half), text.last(half));
}

} // namespace

TurnReply readTurn(const QString& reply) {
    static const QRegularExpression conclusion(
        R"([*_#]{0,3}\b(?:(?:the )?final answer[*_]{0,3}(?: is\b:?|:)|the answer is\b:?)[*_]{0,3})",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression thoughtLine(R"(^[ \t#*_>]{0,9}Thought.*)", QRegularExpression::MultilineOption);
    TurnReply turn{withoutInventions(reply)};
    const QString text = withoutReasoning(turn.text);
    const qsizetype fence = text.indexOf("```");
    QRegularExpressionMatch concluded;
    const qsizetype conclusionAt = text.lastIndexOf(conclusion, &concluded);
    // A fence that follows the conclusion holds the answer, unless it says that it is a program.
    const bool mayBeProgram = conclusionAt < 0 || (fence >= 0 && (fence < conclusionAt || text.contains("```py")));
    if (mayBeProgram) {
        turn.program = extractProgram(fence >= 0 ? text : QString(text).remove(thoughtLine));
    }
    if (!turn.program.text.isEmpty()) {
        turn.thought = thoughtIn(text.left(fence >= 0 ? fence : text.indexOf(turn.program.text.section('\n', 0, 0))));
    } else if (const QString words = conclusionAt < 0 ? "" : text.sliced(concluded.capturedEnd()).trimmed();
               !words.isEmpty()) {
        turn.thought = thoughtIn(text.first(conclusionAt));
        turn.finalAnswer = finalAnswerIn(words);
    } else {
        turn.finalAnswer = boxedAnswerOf(text);
        turn.thought = thoughtIn(text);
    }
    return turn;
}

QString observationOf(const Execution& execution, const QString& program) {
    QStringList parts{withMiddleLeftOut(execution.output)};
    while (!parts.first().isEmpty() && parts.first().back().isSpace()) {
        parts.first().chop(1);
    }
    for (const Artifact& artifact : execution.artifacts) {
        if (artifact.kind == Artifact::Kind::Figure) {
            parts << QString("[A figure was drawn: %1]").arg(QString::fromStdString(artifact.name));
        }
    }
    parts << describeError(execution, program);
    if (endsProcess(execution.outcome)) {
        parts << "The variables are as they were before this program.";
    }
    parts.removeAll("");
    return parts.isEmpty() ? "(nothing was printed)" : parts.join('\n');
}

QString spokenTurn(const Attempt& turn) {
    constexpr qsizetype maxThoughtCharacters = 4000;
    const TurnReply read = readTurn(turn.reply.text);
    QStringList parts;
    if (!read.thought.isEmpty()) {
        parts << "Thought: " + read.thought.left(maxThoughtCharacters);
    }
    if (!turn.program.isEmpty()) {
        parts << "```python\n" + turn.program + "\n```";
    } else if (read.finalAnswer) {
        parts << "Final answer: " + *read.finalAnswer;
    }
    return parts.isEmpty() ? "(no reply)" : parts.join('\n');
}

QString workedTurns(const QList<Attempt>& turns, bool withRoles) {
    QString text;
    for (const Attempt& turn : turns) {
        text += spokenTurn(turn);
        if (&turn != &turns.last()) {
            text += QString(withRoles ? "\n\nuser:\n%1 %2\n\nassistant:\n" : "\n%1 %2\n")
                        .arg(observationLabel, observationOf(turn.execution, turn.program));
        }
    }
    return text;
}

QList<WorkedTurn> readWorkedTurns(const QString& exampleReply) {
    const QStringList lines = exampleReply.split('\n');
    QList<WorkedTurn> turns(1);
    bool inFence = false;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const QString& line = lines[at];
        const bool isRole = roleOfLine(line).has_value();
        if (turns.last().observationLines.size() > 0 && (isRole || line.contains(modelSpeaks()) || isFence(line))) {
            turns.emplace_back();
        }
        WorkedTurn& turn = turns.last();
        if (turn.observationLines.size() > 0) {
            turn.observation += '\n' + line;
            turn.observationLines.end = line.trimmed().isEmpty() ? turn.observationLines.end : at + 1;
        } else if (const QRegularExpressionMatch start = observed().match(line); !inFence && start.hasMatch()) {
            turn.observation = line.sliced(start.capturedEnd());
            turn.observationLines = {at, at + 1};
        } else if (!isRole) {
            turn.reply += line + '\n';
            inFence = inFence != isFence(line);
        }
    }
    return turns;
}

} // namespace pal
