#pragma once

#include <QStringList>

#include <optional>

// Examples are a view over a template's text. Lines are given by their index, from 0.
namespace pal {

struct LineRange {
    qsizetype first = 0;
    qsizetype end = 0;

    [[nodiscard]] qsizetype size() const { return end - first; }
    [[nodiscard]] bool contains(qsizetype line) const { return line >= first && line < end; }
};

struct Example {
    LineRange lines;         ///< With the gap after it.
    qsizetype replyLine = 0; ///< Where its reply starts.
    qsizetype lastLine = 0;  ///< The last that is sent and not blank.
    bool enabled = true;
    QString question;
    QString reply;
    std::optional<QString> expected;
    std::optional<qsizetype> expectedLine;
};

struct Examples {
    QList<Example> all;
    /// What is shaped like an example and holds {question}. Empty if nothing holds that.
    LineRange ask;
    qsizetype questionLine = 0;
    bool areTurns = false; ///< Each is a user's and an assistant's turn, not flat text that starts at a marker.
};

/// It works on a broken template too.
Examples findExamples(const QStringList& lines);

/// Of the examples that are sent.
QStringList exampleQuestions(const QString& templateText);

} // namespace pal
