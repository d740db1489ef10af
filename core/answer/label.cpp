#include "core/answer/label.h"

#include "core/answer/choice.h"
#include "core/answer/final_answer.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace pal {
namespace {

constexpr QLatin1String storedPrefix("label:{");

} // namespace

Label labelFor(const QStringList& values, const QString& question) {
    static const QRegularExpression dayFirst(R"((?i)\bDD[-/.]MM[-/.]YY)");
    return {values, answer::choicesIn(question), question.contains(dayFirst)};
}

std::optional<QString> answerOfSolution(const QString& text) {
    const qsizetype mark = text.lastIndexOf("####");
    const QString ending = mark < 0 ? QString() : text.mid(mark + 4).trimmed();
    if (!ending.isEmpty() && !ending.contains('\n')) {
        return ending;
    }
    static const QRegularExpression stated(R"([Tt]he (?:final )?answer is\b[^\n]+$)");
    return text.contains(stated) ? finalAnswerOf(text) : boxedAnswerOf(text);
}

QString labelToText(const Label& label) {
    if (label == Label{{label.text()}} && !label.text().startsWith(storedPrefix)) {
        return label.text();
    }
    QJsonArray choices;
    for (const Choice& choice : label.choices) {
        choices.append(QString(choice.letter + choice.text));
    }
    const QJsonObject fields{
        {"values", QJsonArray::fromStringList(label.values)}, {"choices", choices}, {"day_first", label.dayFirst}};
    return storedPrefix.chopped(1) + QString::fromUtf8(QJsonDocument(fields).toJson(QJsonDocument::Compact));
}

Label labelFromText(const QString& stored) {
    if (!stored.startsWith(storedPrefix)) {
        return {{stored}};
    }
    const QJsonObject fields = QJsonDocument::fromJson(stored.mid(storedPrefix.size() - 1).toUtf8()).object();
    Label label{.values = fields["values"].toVariant().toStringList(), .dayFirst = fields["day_first"].toBool()};
    for (const QString& choice : fields["choices"].toVariant().toStringList()) {
        if (!choice.isEmpty()) {
            label.choices.append({choice[0], choice.mid(1)});
        }
    }
    return label.values.isEmpty() ? Label{{stored}} : label;
}

} // namespace pal
