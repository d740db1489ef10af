#include "core/answer/grade.h"

#include "core/answer/choice.h"
#include "core/answer/final_answer.h"
#include "core/answer/match.h"
#include "core/answer/plain_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QObject>

#include <algorithm>

namespace pal {
namespace {

using namespace answer;

/// The options that a text names by letter or gives by value. Options may repeat, or lie within the tolerance.
QList<Choice> optionsMeant(const QString& text, const Label& label) {
    const auto where = [&](const auto& fits) {
        QList<Choice> found;
        std::ranges::copy_if(label.choices, std::back_inserter(found), fits);
        return found;
    };
    QList<Choice> meant = where([&](const Choice& choice) { return choice.text == text.trimmed(); });
    if (meant.isEmpty()) {
        const auto letter = parseChoice(text) ? parseChoice(text) : parseChoice(finalAnswerOf(text).value_or(""));
        meant = where([&](const Choice& choice) { return choice.letter == letter; });
    }
    for (const bool exact : {true, false}) {
        if (meant.isEmpty()) {
            meant = where([&](const Choice& choice) { return match(text, choice.text, {label.dayFirst, exact}).same; });
        }
    }
    return meant;
}

QString shown(const Choice& choice) {
    return QString("(%1) %2").arg(choice.letter, quoted(choice.text));
}

/// Nothing when the label is none of the options, which then are just part of the question.
std::optional<Grade> gradeChoice(const QString& answer, const Label& label) {
    QList<Choice> right;
    for (const QString& value : label.values) {
        right += optionsMeant(value, label);
    }
    if (right.isEmpty()) {
        return std::nullopt;
    }
    const QList<Choice> given = optionsMeant(answer, label);
    if (given.isEmpty()) {
        return Grade{false, QObject::tr("The answer %1 is none of the options. The right one is %2.")
                                .arg(quoted(answer), shown(right[0]))};
    }
    const auto wrong = std::ranges::find_if(given, [&](const Choice& choice) {
        // A letter counts for itself alone, even where two options read the same. Their text stands for both.
        return std::ranges::none_of(
            right, [&](const Choice& other) { return given.size() > 1 ? other.text == choice.text : other == choice; });
    });
    if (wrong == given.end()) {
        return Grade{true, QObject::tr("The answer is option %1, which is right.").arg(shown(given[0]))};
    }
    return Grade{false, (given.size() > 1 ? QObject::tr("The answer also fits option %1. The right one is %2.")
                                          : QObject::tr("The answer is option %1. The right one is %2."))
                            .arg(shown(*wrong), shown(right[0]))};
}

} // namespace

Grade grade(const QString& answer, const Label& label) {
    if (auto graded = label.choices.isEmpty() ? std::nullopt : gradeChoice(answer, label)) {
        return *graded;
    }
    QString firstMiss;
    for (const QString& value : label.values) {
        const Match found = match(answer, value, {.dayFirst = label.dayFirst});
        if (found.same) {
            return {true, found.how};
        }
        firstMiss = firstMiss.isEmpty() ? found.how : firstMiss;
    }
    if (label.values.size() > 1) {
        // A list of texts in a file may have been meant as one answer.
        const QJsonDocument all(QJsonArray::fromStringList(label.values));
        if (const Match found = match(answer, all.toJson(QJsonDocument::Compact)); found.same) {
            return {true, found.how};
        }
        firstMiss += QObject::tr(" Nor does it match %1.").arg(quoted(label.values.mid(1).join(QObject::tr(" or "))));
    }
    return {false, firstMiss};
}

} // namespace pal
