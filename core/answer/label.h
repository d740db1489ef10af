#pragma once

#include <QStringList>

#include <optional>

namespace pal {

struct Choice {
    QChar letter; ///< In lower case.
    QString text;

    bool operator==(const Choice&) const = default;
};

/// What counts as right for one question.
struct Label {
    QStringList values;    ///< Any one of them is right. Never empty.
    QList<Choice> choices; ///< The question's lettered options: a letter and its text then stand for each other.
    bool dayFirst = false; ///< 01/02/2024 is in February.

    /// The first value, which is what `target` shows.
    [[nodiscard]] QString text() const { return values.value(0); }

    bool operator==(const Label&) const = default;
};

/// A label with the options and the order of dates that its question gives.
Label labelFor(const QStringList& values, const QString& question = {});

/// The answer that a worked solution ends in, after #### or "the answer is", or in \boxed{}. Else nothing.
std::optional<QString> answerOfSolution(const QString& text);

/// For storing. A plain label is stored as its value, and any text reads back as a label.
QString labelToText(const Label& label);
Label labelFromText(const QString& stored);

} // namespace pal
