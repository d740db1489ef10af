#pragma once

#include "core/eval/result_table.h"

#include <QSet>

namespace pal {

struct Grade;

/// The same for copies of a question that differ in spacing, case and quotation marks.
QString comparableQuestion(const QString& question);

/// Why every further row would fail as this one did. Usually empty.
QString haltingCause(const Solution& solution);

/// Decides how each row of a run counts. Its calls wait for the user's check, and any thread may make them.
class Judge {
public:
    explicit Judge(const RunSettings& settings, std::stop_token stop = {});

    /// Finds a mistake in the check before anything is paid for.
    Result<> tryOut() const;

    [[nodiscard]] Grading grade(const RunRow& row, const LabelMark& mark, const Solution& solution) const;
    /// With all else that is stored of the row. `json` is the solution's stored form.
    [[nodiscard]] RowResult resultOf(const StoredRow& stored, const Solution& solution, QByteArray json) const;

private:
    Result<Grade> gradeAnswer(const QString& answer, const RunRow& row, const std::optional<Label>& label) const;
    Grading gradeByLabel(const RunRow& row, const std::optional<Label>& label, const Solution& solution) const;

    QString m_check;
    QSet<QString> m_examples;
    std::stop_token m_stop;
    mutable Sandbox m_sandbox;
};

} // namespace pal
