#include "core/answer/choice.h"

#include <QRegularExpression>

namespace pal::answer {

std::optional<QChar> parseChoice(const QString& text) {
    static const QRegularExpression form(
        R"(^(?|\(([a-z])\)|([a-z])(?:\)|\.?$)|(?:option|choice) \(?([a-z])\b\)?)(?!\w)(.*)$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression another(R"(\([a-zA-Z]\)|(?:\b(?:or|and)|^[,/]) ?(?:option )?[a-zA-Z]\b(?! \w)|)"
                                            R"(^ is (?:not|wrong|incorrect|false))");
    const auto parts = form.match(text.trimmed());
    if (!parts.hasMatch() || parts.captured(2).contains(another)) {
        return std::nullopt;
    }
    return parts.captured(1)[0].toLower();
}

QList<Choice> choicesIn(const QString& question) {
    static const QRegularExpression mark(R"((?m)(?|\(([a-zA-Z])\)|^ *([a-zA-Z])(?:\)|[.:] )|(?<=\s)([A-Z])\)))");
    QList<Choice> choices;
    qsizetype textStart = 0;
    const auto endLastAt = [&](qsizetype end) {
        if (!choices.isEmpty()) {
            choices.last().text = question.mid(textStart, end - textStart).trimmed().section('\n', 0, 0).trimmed();
        }
    };
    for (const QRegularExpressionMatch& found : mark.globalMatch(question)) {
        const QChar letter = found.captured(1)[0].toLower();
        // The list that counts is the last: f(a) may stand in the question before it. An option may say "(a) and (b)".
        if (letter == 'a' && choices.size() < 2) {
            choices.clear();
        } else if (letter.unicode() != 'a' + choices.size()) {
            continue;
        }
        endLastAt(found.capturedStart());
        choices.append({letter, {}});
        textStart = found.capturedEnd();
    }
    endLastAt(question.size());
    return choices.size() < 2 ? QList<Choice>() : choices;
}

} // namespace pal::answer
